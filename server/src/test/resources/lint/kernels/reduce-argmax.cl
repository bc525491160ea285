// global 64; local 32; n 500
typedef struct {
    float value;
    int index;
} Best;

kernel void argmax(global const float *in, global int *out, int n) {
    local Best best[32];
    int lid = get_local_id(0);
    Best mine = {-INFINITY, -1};
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
        if (in[i] > mine.value) {
            mine.value = in[i];
            mine.index = i;
        }
    }
    best[lid] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int s = 16; s > 0; s /= 2) {
        if (lid < s && best[lid + s].value > best[lid].value) {
            best[lid] = best[lid + s];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lid == 0) {
        out[get_group_id(0)] = best[0].index;
    }
}
