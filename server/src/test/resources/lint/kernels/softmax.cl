// global 64; local 32; columns 70
float combine(local float *part, float value, bool largest) {
    int lid = get_local_id(0);
    part[lid] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int s = get_local_size(0) >> 1; s; s >>= 1) {
        if (lid < s) {
            part[lid] = largest ? fmax(part[lid], part[lid + s]) : part[lid] + part[lid + s];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    float result = part[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    return result;
}

kernel void softmax(global const float *in, global float *out, local float *part, int columns) {
    global const float *row = in + get_group_id(0) * columns;
    float top = -INFINITY;
    for (int i = get_local_id(0); i < columns; i += get_local_size(0)) {
        top = fmax(top, row[i]);
    }
    top = combine(part, top, true);
    float sum = 0.0f;
    for (int i = get_local_id(0); i < columns; i += get_local_size(0)) {
        sum += exp(row[i] - top);
    }
    sum = combine(part, sum, false);
    for (int i = get_local_id(0); i < columns; i += get_local_size(0)) {
        out[get_group_id(0) * columns + i] = exp(row[i] - top) / sum;
    }
}
