// global 32 32; local 16 16; width 30; height 28
kernel void transpose(global const float *in, global float *out, uint width, uint height) {
    local float tile[16][17];
    uint x = get_global_id(0);
    uint y = get_global_id(1);
    if (x < width && y < height) {
        tile[get_local_id(1)][get_local_id(0)] = in[y * width + x];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    x = get_group_id(1) * 16 + get_local_id(0);
    y = get_group_id(0) * 16 + get_local_id(1);
    if (x < height && y < width) {
        out[y * height + x] = tile[get_local_id(0)][get_local_id(1)];
    }
}
