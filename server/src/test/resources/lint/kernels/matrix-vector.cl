// global 32; local 16; columns 40
kernel void multiply(global const float *matrix, global const float *x, global float *y, local float *piece, int columns) {
    int lid = get_local_id(0);
    int size = get_local_size(0);
    float sum = 0.0f;
    for (int start = 0; start < columns; start += size) {
        int length = min(size, columns - start);
        if (lid < length) {
            piece[lid] = x[start + lid];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < length; i++) {
            sum += matrix[(start + i) * get_global_size(0) + get_global_id(0)] * piece[i];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    y[get_global_id(0)] = sum;
}
