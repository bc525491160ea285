// global 64; local 32
kernel void scan(global const float *in, global float *out, local float *from, local float *to) {
    uint lid = get_local_id(0);
    from[lid] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint offset = 1; offset < get_local_size(0); offset *= 2) {
        if (lid >= offset) {
            to[lid] = from[lid] + from[lid - offset];
        } else {
            to[lid] = from[lid];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        local float *spare = from;
        from = to;
        to = spare;
    }
    out[get_global_id(0)] = from[lid];
}
