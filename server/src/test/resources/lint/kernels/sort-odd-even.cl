// global 16; local 16
void order(local float *a, local float *b) {
    if (*a > *b) {
        float spare = *a;
        *a = *b;
        *b = spare;
    }
}

kernel void sort(global float *keys) {
    local float held[32];
    int lid = get_local_id(0);
    held[lid] = keys[lid];
    held[lid + 16] = keys[lid + 16];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int round = 0; round < 16; round++) {
        order(&held[2 * lid], &held[2 * lid + 1]);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid < 15) {
            order(held + 2 * lid + 1, held + 2 * lid + 2);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    keys[lid] = held[lid];
    keys[lid + 16] = held[lid + 16];
}
