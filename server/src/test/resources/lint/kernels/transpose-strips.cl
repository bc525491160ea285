// global 32 8; local 32 8; n 32
kernel void transpose(global const int *in, global int *out, local int *tile, int n) {
    int x = get_local_id(0);
    int y = get_local_id(1);
    int left = get_group_id(0) * 32;
    int top = get_group_id(1) * 32;
    for (int j = 0; j < 32; j += 8) {
        tile[mad24(y + j, 33, x)] = in[(top + y + j) * n + left + x];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < 32; j += 8) {
        out[(left + y + j) * n + top + x] = tile[mad24(x, 33, y + j)];
    }
}
