kernel void accumulates(global const float *x, global float *out, int n) {
    float sum;
    for (int i = 0; i < n; i++) {
        sum += x[i]; // expect uninitialized-read: `sum` is read before it has a value, on the loop's first pass
    }
    out[0] = sum;
}

int forgets(int a) {
    int b;
    return a + b; // expect uninitialized-read: `b` is read before it has a value
}

kernel void accumulatesInAnArray(global const float *x, int n) {
    float sums[4];
    for (int k = 0; k < n; k++) {
        for (int i = 0; i < 4; i++) {
            sums[i] += x[k]; // expect uninitialized-read: this reads `sums[0]` when `i` is 0, but nothing has been written there
        }
    }
}

kernel void fillsTooFew(global int *out) {
    int a[4];
    for (int i = 0; i < 3; i++) {
        a[i] = i;
    }
    for (int i = 0; i < 4; i++) {
        out[i] = a[i]; // expect uninitialized-read: this reads `a[3]` when `i` is 3, but nothing has been written there
    }
}

kernel void neverCleared(global const uchar *pixels) {
    local int counts[256];
    atomic_inc(&counts[pixels[get_global_id(0)]]); // expect uninitialized-read: work-item 0 updates `counts`, but nothing has been written there
}

kernel __attribute__((reqd_work_group_size(8, 1, 1))) void noHalo(global int *data) {
    local int t[9];
    int me = get_local_id(0);
    t[me] = data[me];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[me] = t[me + 1]; // expect uninitialized-read: work-item 7 reads `t[8]`, but nothing has been written there
}

void fill(int *p) {
    *p = 1;
}

kernel void givenValuesElsewhere(global float *x, int n) {
    int byHelper;
    float byBuiltIn;
    float onOnePath;
    float previous;
    float2 byLanes;
    int window[2];
    int either[2];
    int other[2];
    fill(&byHelper);
    x[0] = sincos(x[1], &byBuiltIn) + byBuiltIn + byHelper;
    if (n > 0) {
        onOnePath = 1.0f;
    }
    byLanes.x = 1.0f;
    (n > 2 ? either : other)[0] = 1;
    for (int i = 0; i < n; i++) {
        if (i > 0) {
            x[i] = previous + window[0] + onOnePath + byLanes.x + either[0];
        }
        previous = x[i];
        window[0] = i;
    }
}
