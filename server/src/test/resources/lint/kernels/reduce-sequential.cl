// global 128; local 64; n 100
kernel void reduce(global const float *in, global float *out, local float *part, int n) {
    int lid = get_local_id(0);
    int gid = get_global_id(0);
    part[lid] = gid < n ? in[gid] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int s = get_local_size(0) / 2; s > 0; s >>= 1) {
        if (lid < s) {
            part[lid] += part[lid + s];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lid == 0) {
        out[get_group_id(0)] = part[0];
    }
}
