// global 16; local 16; n 64
#define WIDTH 16

kernel void scan(global const uint *in, global uint *out, uint n) {
    local uint sums[2 * WIDTH];
    uint lid = get_local_id(0);
    uint carry = 0;
    sums[lid] = 0;
    for (uint base = 0; base < n; base += WIDTH) {
        sums[WIDTH + lid] = in[base + lid];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint offset = 1; offset < WIDTH; offset <<= 1) {
            uint before = sums[WIDTH + lid - offset];
            barrier(CLK_LOCAL_MEM_FENCE);
            sums[WIDTH + lid] += before;
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        out[base + lid] = carry + sums[WIDTH + lid];
        carry += sums[2 * WIDTH - 1];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
