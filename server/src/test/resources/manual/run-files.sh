/usr/bin/python3 -c '
import numpy
x = numpy.arange(1 << 20, dtype="f4")
numpy.save("y.npy", x)
numpy.save("y-after.npy", 3 * x)'
cp .samples/toml-1 saxpy.run.toml
cp .samples/toml-2 heat.run.toml
clide test saxpy.run.toml heat.run.toml
test -s relaxed.npy
