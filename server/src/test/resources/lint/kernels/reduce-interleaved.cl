// global 256; local 128
kernel void reduce(global const int *in, global int *out) {
    local int part[128];
    uint lid = get_local_id(0);
    part[lid] = in[get_global_id(0)];
    for (uint s = 1; s < 128; s *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid % (2 * s) == 0) {
            part[lid] += part[lid + s];
        }
    }
    if (lid == 0) {
        out[get_group_id(0)] = part[0];
    }
}
