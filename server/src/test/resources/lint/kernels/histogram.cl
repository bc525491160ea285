// global 128; local 64; n 1000
kernel void histogram(global const int *in, global uint *bins, int n) {
    local uint counts[256];
    for (int i = get_local_id(0); i < 256; i += get_local_size(0)) {
        counts[i] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
        atomic_inc(&counts[in[i] & 255]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = get_local_id(0); i < 256; i += get_local_size(0)) {
        atomic_add(&bins[i], counts[i]);
    }
}
