constant int WEIGHTS[3] = {1, 2, 1};

kernel void fixedIndex(global int *out) {
    int a[4] = {0};
    out[0] = a[4]; // expect out-of-bounds: this reads `a[4]`, past the end of `int a[4]`
    out[1] = WEIGHTS[3]; // expect out-of-bounds: this reads `WEIGHTS[3]`, past the end of `constant int WEIGHTS[3]`
}

kernel void onePassTooMany(global int *out, int n) {
    if (get_global_id(0) >= n) {
        return;
    }
    int a[300];
    int b[2][3];
    for (int i = 0; i <= 300; i++) {
        a[i] = i; // expect out-of-bounds: this writes `a[300]` when `i` is 300, past the end of `int a[300]`
    }
    for (int y = 0; y < 3; y++) {
        for (int x = 2; x >= 0; x--) {
            b[y][x] = a[x + y]; // expect out-of-bounds: this writes `b[2][2]` when `y` is 2 and `x` is 2, past the end of `int b[2][3]`
        }
    }
}

kernel void leftNeighbour(global int *data, local int *t) {
    int me = get_local_id(0);
    t[me] = data[me];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[me] = t[me - 1]; // expect out-of-bounds: work-item 0 reads `t[-1]`, before the start of `t`
}

kernel __attribute__((reqd_work_group_size(64, 1, 1))) void tooSmall(global int *data, int n) {
    local int t[32];
    local int u[32];
    int me = get_local_id(0);
    t[me] = data[me]; // expect out-of-bounds: work-item 63 writes `t[63]`, past the end of `local int t[32]`
    if (me < n) {
        u[me] = data[me];
    }
}

void clearEight(int *p) {
    for (int i = 0; i < 8; i++) {
        p[i] = 0; // expect out-of-bounds: this writes `few[7]` when `i` is 7, past the end of `int few[4]`
    }
}

void clearSome(int *p, int n) {
    if (n > 6) {
        p[6] = 0;
    }
}

kernel void throughHelpers(int n) {
    int few[4];
    clearEight(few);
    clearSome(few, n);
}

kernel void wideLoad(global float4 *out) {
    float a[6] = {0};
    out[0] = vload4(1, a); // expect out-of-bounds: this reads `a[6]`, past the end of `float a[6]`
}

kernel void guarded(global int *out, int n) {
    int a[4] = {0};
    int *end = &a[4];
    for (int i = 0; i < 8; i++) {
        out[i] = i < 4 ? a[i] : end[-1];
        if (i < n) {
            out[i] += a[i];
        }
        if (i > 0 && i <= 4) {
            out[i] += a[i - 1];
        }
    }
    for (int i = 0; i < 8; i++) {
        if (out[i] == 0) {
            break;
        }
        a[i] = a[n];
    }
}
