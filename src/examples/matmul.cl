// c = a * b, for square matrices stored by rows.

#ifndef TILE
#define TILE 16
#endif

// The plain way, which the run file uses as the reference.
kernel void matmul_naive(global const float *a, global const float *b, global float *c, uint n)
{
    size_t column = get_global_id(0);
    size_t row = get_global_id(1);
    if (row >= n || column >= n)
        return;
    float sum = 0.0f;
    for (uint k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

// A work-group copies a tile of each matrix to local memory, where each value is then used TILE times.
__attribute__((reqd_work_group_size(TILE, TILE, 1)))
kernel void matmul(global const float *a, global const float *b, global float *c, uint n)
{
    local float tile_a[TILE][TILE];
    local float tile_b[TILE][TILE];
    size_t column = get_global_id(0);
    size_t row = get_global_id(1);
    size_t x = get_local_id(0);
    size_t y = get_local_id(1);

    float sum = 0.0f;
    for (uint start = 0; start < n; start += TILE) {
        // Work-items outside the matrix cannot return early: the others would wait for them at the barrier.
        tile_a[y][x] = row < n && start + x < n ? a[row * n + start + x] : 0.0f;
        tile_b[y][x] = column < n && start + y < n ? b[(start + y) * n + column] : 0.0f;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint k = 0; k < TILE; k++)
            sum += tile_a[y][k] * tile_b[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < n && column < n)
        c[row * n + column] = sum;
}
