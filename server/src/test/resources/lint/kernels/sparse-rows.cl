// global 32; local 16
kernel void multiply(global const int *starts, global const int *columns, global const float *values,
                     global const float *x, global float *y) {
    local float part[16];
    int lid = get_local_id(0);
    int row = get_group_id(0);
    float sum = 0.0f;
    for (int i = starts[row] + lid; i < starts[row + 1]; i += 16) {
        sum += values[i] * x[columns[i]];
    }
    part[lid] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    int s = 8;
    do {
        if (lid < s) {
            part[lid] += part[lid + s];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        s >>= 1;
    } while (s > 0);
    if (lid == 0) {
        y[row] = part[0];
    }
}
