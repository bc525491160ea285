// global 32; local 32; rows 3
kernel void normalizeRows(global float *data, int rows) {
    local float squares[32];
    local float scale;
    int lid = get_local_id(0);
    for (int row = get_group_id(0); row < rows; row += get_num_groups(0)) {
        float value = data[row * 32 + lid];
        squares[lid] = value * value;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid == 0) {
            float sum = 0.0f;
            for (int i = 0; i < 32; i++) {
                sum += squares[i];
            }
            scale = rsqrt(sum);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        data[row * 32 + lid] = value * scale;
    }
}
