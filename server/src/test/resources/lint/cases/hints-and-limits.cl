kernel void floats(global float *x, global float4 *v) {
    size_t i = get_global_id(0);
    float start = 0.5;
    x[i] = start + 1.0f / 3.0f;
    x[i] = x[i] * 0.1 + 2.0; // expect double-literal: `0.1` is a double, so this arithmetic on floats is done in double
    x[i] *= sqrt(2.0); // expect double-literal: `2.0` is a double, so this arithmetic on floats is done in double
    x[i] = x[i] > M_PI; // expect double-literal: `M_PI` is a double, so this arithmetic on floats is done in double
    v[i] = (float4)(1.0, 0.0, 0.0, 1.0) * (float)(1.0 / 3.0);
}

kernel void doublesOnPurpose(global const float *x, global double *y) {
    y[get_global_id(0)] = x[get_global_id(0)] * 0.1;
}

kernel void byColumns(global const float *in, global float *out, int width, int height) {
    int x = get_global_id(0);
    int y = get_global_id(1);
    out[x * height + y] = in[y * width + x]; // expect strided-access: work-items 0 and 1 write elements of `out` that are a whole row or block apart, so the GPU cannot combine their accesses
}

kernel void inChunks(global const float *in, global const float *rgb, global const float16 *wide, global float *out) {
    size_t me = get_global_id(0);
    for (int i = 0; i < 32; i++) {
        out[me] += in[me * 32 + i]; // expect strided-access: work-items 0 and 1 read elements of `in` that are 32 apart, so the GPU cannot combine their accesses
    }
    out[me] += rgb[3 * me] + wide[me].s0;
}

kernel void tooMuchLocal(global float *x) {
    local float unused[100000];
    local float small[4096];
    local float large[9000]; // expect local-memory-limit: `tooMuchLocal` needs 52,384 bytes of local memory, but the GPU has 49,152
    small[get_local_id(0)] = large[get_local_id(0)] = x[get_global_id(0)];
}

kernel __attribute__((reqd_work_group_size(32, 32, 1))) void justFits(global float *x) {
    local float all[12288];
    all[get_local_id(1) * 32 + get_local_id(0)] = x[0];
}

kernel __attribute__((reqd_work_group_size(64, 32, 1))) void tooWide() {} // expect work-group-limit: `tooWide` requires groups of 64 x 32 x 1 = 2,048 work-items, but the GPU allows 1,024
