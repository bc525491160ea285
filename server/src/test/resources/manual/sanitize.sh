rm ./*.run.toml
rm -r examples src
cat >reverse.cl <<'KERNEL'
kernel void reverse(global float *y) {
    local float t[64];
    t[get_local_id(0)] = y[get_global_id(0)];
    y[get_global_id(0)] = t[63 - get_local_id(0)];
}
KERNEL
printf '[[run]]\nglobal = [256]\nlocal = [64]\nargs.y = { length = 256 }\n' >reverse.run.toml
