// global 128; local 64
kernel void scan(global const int *in, global int *out) {
    local int sums[64];
    int lid = get_local_id(0);
    sums[lid] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int offset = 1; offset < 64; offset <<= 1) {
        int before = lid >= offset ? sums[lid - offset] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[lid] += before;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_global_id(0)] = sums[lid];
}
