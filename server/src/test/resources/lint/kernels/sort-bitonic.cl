// global 64; local 32
kernel void sort(global int *keys, local int *held) {
    uint lid = get_local_id(0);
    held[lid] = keys[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint run = 2; run <= get_local_size(0); run <<= 1) {
        for (uint step = run >> 1; step > 0; step >>= 1) {
            uint partner = lid ^ step;
            if (partner > lid) {
                int a = held[lid];
                int b = held[partner];
                if ((a > b) == ((lid & run) == 0)) {
                    held[lid] = b;
                    held[partner] = a;
                }
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    }
    keys[get_global_id(0)] = held[lid];
}
