// global 128; local 64; limit 100
kernel void keepSmall(global const int *in, global int *out, global int *total, int limit) {
    local int kept[64];
    local int count;
    local int base;
    int lid = get_local_id(0);
    if (lid == 0) {
        count = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    int value = in[get_global_id(0)];
    if (value < limit) {
        kept[atomic_inc(&count)] = value;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid == 0) {
        base = atomic_add(total, count);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < count) {
        out[base + lid] = kept[lid];
    }
}
