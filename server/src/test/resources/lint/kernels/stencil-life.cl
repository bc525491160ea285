// global 8 8; local 8 8; generations 3
kernel void life(global int *cells, int generations) {
    local uchar board[2][8][8];
    int x = get_local_id(0);
    int y = get_local_id(1);
    int now = 0;
    board[0][y][x] = cells[y * 8 + x] & 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int g = 0; g < generations; g++) {
        int alive = 0;
        for (int dy = -1; dy <= 1; dy++) {
            for (int dx = -1; dx <= 1; dx++) {
                alive += board[now][(y + dy) & 7][(x + dx) & 7];
            }
        }
        board[1 - now][y][x] = alive == 3 || (alive == 4 && board[now][y][x]);
        now = 1 - now;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    cells[y * 8 + x] = board[now][y][x];
}
