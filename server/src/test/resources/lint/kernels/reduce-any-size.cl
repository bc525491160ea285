// global 96; local 48
kernel void smallest(global const float *in, global float *out, local float *part) {
    uint lid = get_local_id(0);
    uint live = get_local_size(0);
    part[lid] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    while (live > 1) {
        uint upper = (live + 1) / 2;
        if (lid + upper < live) {
            part[lid] = fmin(part[lid], part[lid + upper]);
        }
        live = upper;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_global_id(0)] = in[get_global_id(0)] - part[0];
}
