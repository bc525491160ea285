// global 128; local 64; n 128
#define SIZE 64
#define RADIUS 3

kernel void smooth(global const float *in, global float *out, int n) {
    local float line[SIZE + 2 * RADIUS];
    int lid = get_local_id(0);
    int gid = get_global_id(0);
    line[lid + RADIUS] = in[gid];
    if (lid < RADIUS) {
        line[lid] = in[max(gid - RADIUS, 0)];
        line[lid + SIZE + RADIUS] = in[min(gid + SIZE, n - 1)];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0.0f;
    for (int k = -RADIUS; k <= RADIUS; k++) {
        sum += line[lid + RADIUS + k];
    }
    out[gid] = sum / (2 * RADIUS + 1);
}
