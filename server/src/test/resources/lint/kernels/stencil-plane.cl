// global 16 16; local 8 8; width 16; height 16
float fetch(global const float *in, int x, int y, int width, int height) {
    return in[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)];
}

kernel void laplace(global const float *in, global float *out, int width, int height) {
    local float tile[10][10];
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    int2 cell = (int2)(get_local_id(0), get_local_id(1)) + 1;
    tile[cell.y][cell.x] = fetch(in, at.x, at.y, width, height);
    if (cell.x == 1) {
        tile[cell.y][0] = fetch(in, at.x - 1, at.y, width, height);
        tile[cell.y][9] = fetch(in, at.x + 8, at.y, width, height);
    }
    if (cell.y == 1) {
        tile[0][cell.x] = fetch(in, at.x, at.y - 1, width, height);
        tile[9][cell.x] = fetch(in, at.x, at.y + 8, width, height);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    float around = tile[cell.y - 1][cell.x] + tile[cell.y + 1][cell.x] + tile[cell.y][cell.x - 1] + tile[cell.y][cell.x + 1];
    out[at.y * width + at.x] = around - 4.0f * tile[cell.y][cell.x];
}
