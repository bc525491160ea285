// global 16; local 16
kernel void spread(global int *labels) {
    local int label[16];
    local int changed;
    int lid = get_local_id(0);
    label[lid] = labels[lid];
    bool again = true;
    while (again) {
        if (lid == 0) {
            changed = 0;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        int least = min(label[(lid + 15) % 16], label[(lid + 1) % 16]);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (least < label[lid]) {
            label[lid] = least;
            atomic_or(&changed, 1);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        again = changed;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    labels[lid] = label[lid];
}
