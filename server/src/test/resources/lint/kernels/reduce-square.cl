// global 16 16; local 8 8; width 16
kernel void blockSum(global const float *in, global float *out, int width) {
    local float part[8][8];
    int x = get_local_id(0);
    int y = get_local_id(1);
    part[y][x] = in[get_global_id(1) * width + get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (x == 0) {
        for (int i = 1; i < 8; i++) {
            part[y][0] += part[y][i];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (x == 0 && y == 0) {
        float sum = 0.0f;
        for (int j = 0; j < 8; j++) {
            sum += part[j][0];
        }
        out[get_group_id(1) * get_num_groups(0) + get_group_id(0)] = sum;
    }
}
