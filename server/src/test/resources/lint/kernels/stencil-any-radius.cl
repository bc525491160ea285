// global 64; local 32; radius 4; n 60
kernel void convolve(global const float *in, global const float *weights, global float *out, local float *line,
                     int radius, int n) {
    int lid = get_local_id(0);
    int size = get_local_size(0);
    int start = get_group_id(0) * size - radius;
    for (int i = lid; i < size + 2 * radius; i += size) {
        line[i] = in[clamp(start + i, 0, n - 1)];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) >= n) {
        return;
    }
    float sum = 0.0f;
    for (int k = 0; k <= 2 * radius; k++) {
        sum += weights[k] * line[lid + k];
    }
    out[get_global_id(0)] = sum;
}
