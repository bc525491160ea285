// global 32; local 16
kernel __attribute__((reqd_work_group_size(16, 1, 1))) void reduce(global const float *in, global float *out) {
    local float part[16];
    size_t lid = get_local_id(0);
    part[lid] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < 8) {
        part[lid] += part[lid + 8];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < 4) {
        part[lid] += part[lid + 4];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < 2) {
        part[lid] += part[lid + 2];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid == 0) {
        out[get_group_id(0)] = part[0] + part[1];
    }
}
