// global 16; local 16
kernel void sort(global uint *keys) {
    local uint held[16];
    local uint ones[16];
    uint lid = get_local_id(0);
    uint key = keys[lid];
    for (uint bit = 0; bit < 8; bit++) {
        uint set = (key >> bit) & 1;
        ones[lid] = set;
        barrier(CLK_LOCAL_MEM_FENCE);
        uint before = 0;
        uint all = 0;
        for (uint j = 0; j < 16; j++) {
            before += j < lid ? ones[j] : 0;
            all += ones[j];
        }
        held[set ? 16 - all + before : lid - before] = key;
        barrier(CLK_LOCAL_MEM_FENCE);
        key = held[lid];
    }
    keys[lid] = key;
}
