// A 3 x 3 binomial blur. The sampler decides what lies beyond the edges.
kernel void blur(read_only image2d_t source, write_only image2d_t blurred, sampler_t edges)
{
    int2 at = (int2)((int)get_global_id(0), (int)get_global_id(1));
    float4 sum = 0.0f;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            float weight = (2 - abs(dx)) * (2 - abs(dy)) / 16.0f;
            sum += weight * read_imagef(source, edges, at + (int2)(dx, dy));
        }
    }
    write_imagef(blurred, at, sum);
}
