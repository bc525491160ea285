// global 40; local 20
kernel void reverse(global float *data) {
    local float held[80];
    int lid = get_local_id(0);
    vstore4(vload4(get_global_id(0), data), lid, held);
    barrier(CLK_LOCAL_MEM_FENCE);
    vstore4(vload4(19 - lid, held).wzyx, get_global_id(0), data);
}
