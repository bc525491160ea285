// global 32; local 16; each 6
#define SIZE 16
#define BINS 16

kernel void histogram(global const float *in, global uint *bins, int each) {
    local uint counts[BINS * SIZE];
    int lid = get_local_id(0);
    for (int bin = 0; bin < BINS; bin++) {
        counts[bin * SIZE + lid] = 0;
    }
    for (int i = 0; i < each; i++) {
        int bin = clamp((int)(in[i * get_global_size(0) + get_global_id(0)] / 16.0f), 0, BINS - 1);
        counts[bin * SIZE + lid]++;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    uint total = 0;
    for (int i = 0; i < SIZE; i++) {
        total += counts[lid * SIZE + i];
    }
    bins[get_group_id(0) * BINS + lid] = total;
}
