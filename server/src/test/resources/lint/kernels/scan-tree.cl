// global 32; local 32; n 64
kernel void scan(global const int *in, global int *out, local int *tree, int n) {
    int lid = get_local_id(0);
    int stride = 1;
    tree[2 * lid] = in[2 * lid];
    tree[2 * lid + 1] = in[2 * lid + 1];
    for (int pairs = n >> 1; pairs > 0; pairs >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid < pairs) {
            tree[stride * (2 * lid + 2) - 1] += tree[stride * (2 * lid + 1) - 1];
        }
        stride *= 2;
    }
    if (lid == 0) {
        tree[n - 1] = 0;
    }
    for (int pairs = 1; pairs < n; pairs *= 2) {
        stride >>= 1;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid < pairs) {
            int left = stride * (2 * lid + 1) - 1;
            int right = stride * (2 * lid + 2) - 1;
            int carried = tree[left];
            tree[left] = tree[right];
            tree[right] += carried;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[2 * lid] = tree[2 * lid];
    out[2 * lid + 1] = tree[2 * lid + 1];
}
