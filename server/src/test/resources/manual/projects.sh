mkdir -p sample/kernels/common sample/kernels/solver
cp .samples/toml-1 sample/clide.toml
echo 'typedef REAL real;' >sample/kernels/types.cl
echo 'kernel void k(global real *p) { *p = TILE; }' >sample/kernels/solver/k.cl
clide check sample --fail-on hint
rm -r sample
