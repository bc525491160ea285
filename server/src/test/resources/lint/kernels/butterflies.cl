// global 32; local 16
kernel void hadamard(global float2 *signal) {
    local float2 held[32];
    uint lid = get_local_id(0);
    global float2 *mine = signal + get_group_id(0) * 32;
    held[lid] = mine[lid];
    held[lid + 16] = mine[lid + 16];
    for (uint stage = 0; stage < 5; stage++) {
        uint span = 1u << stage;
        uint low = ((lid >> stage) << (stage + 1)) | (lid & (span - 1));
        barrier(CLK_LOCAL_MEM_FENCE);
        float2 a = held[low];
        float2 b = held[low + span];
        held[low] = a + b;
        held[low + span] = a - b;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    mine[lid] = held[lid];
    mine[lid + 16] = held[lid + 16];
}
