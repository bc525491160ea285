// global 32; local 16
kernel void attract(global const float4 *bodies, global float4 *pull, local float4 *near) {
    size_t lid = get_local_id(0);
    size_t size = get_local_size(0);
    float4 me = bodies[get_global_id(0)];
    float4 sum = 0.0f;
    for (size_t tile = 0; tile < get_num_groups(0); tile++) {
        near[lid] = bodies[tile * size + lid];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (size_t j = 0; j < size; j++) {
            float3 apart = near[j].xyz - me.xyz;
            float inverse = rsqrt(dot(apart, apart) + 0.01f);
            sum.xyz += apart * near[j].w * inverse * inverse * inverse;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    pull[get_global_id(0)] = sum;
}
