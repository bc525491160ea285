// global 64; local 32
kernel void sort(global int *keys) {
    local int held[32];
    int lid = get_local_id(0);
    int key = keys[get_global_id(0)];
    held[lid] = key;
    barrier(CLK_LOCAL_MEM_FENCE);
    int rank = 0;
    for (int j = 0; j < 32; j++) {
        rank += held[j] < key || (held[j] == key && j < lid);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    held[rank] = key;
    barrier(CLK_LOCAL_MEM_FENCE);
    keys[get_global_id(0)] = held[lid];
}
