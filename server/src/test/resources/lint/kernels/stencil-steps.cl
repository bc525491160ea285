// global 64; local 32; steps 3
kernel void diffuse(global float *heat, int steps) {
    local float rod[32];
    int lid = get_local_id(0);
    rod[lid] = heat[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = 0; step < steps; step++) {
        float next = 0.5f * rod[lid] + 0.25f * (rod[max(lid - 1, 0)] + rod[min(lid + 1, 31)]);
        barrier(CLK_LOCAL_MEM_FENCE);
        rod[lid] = next;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    heat[get_global_id(0)] = rod[lid];
}
