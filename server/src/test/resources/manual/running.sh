/usr/bin/python3 -c 'import numpy; numpy.save("y.npy", numpy.ones(4, "f4"))'
