// global 16 4; local 16 4; n 32
#define TILE 16
#define ROWS 4

kernel void multiply(global const float *a, global const float *b, global float *c, int n) {
    local float left[TILE * TILE];
    local float right[TILE * TILE];
    int x = get_local_id(0);
    int y = get_local_id(1);
    int column = get_group_id(0) * TILE + x;
    int top = get_group_id(1) * TILE + y;
    float sums[ROWS];
    for (int w = 0; w < ROWS; w++) {
        sums[w] = 0.0f;
    }
    for (int start = 0; start < n; start += TILE) {
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int w = 0; w < ROWS; w++) {
            left[(y + 4 * w) * TILE + x] = a[(top + 4 * w) * n + start + x];
            right[(y + 4 * w) * TILE + x] = b[(start + y + 4 * w) * n + column];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++) {
            for (int w = 0; w < ROWS; w++) {
                sums[w] += left[(y + 4 * w) * TILE + k] * right[k * TILE + x];
            }
        }
    }
    for (int w = 0; w < ROWS; w++) {
        c[(top + 4 * w) * n + column] = sums[w];
    }
}
