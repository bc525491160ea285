kernel void look(read_only image1d_t line, read_only image1d_buffer_t backed, read_only image1d_array_t lines,
                 read_only image2d_t plane, read_only image2d_array_t planes, read_only image3d_t volume,
                 sampler_t smooth, global float *seen)
{
    seen[0] = read_imagef(line, 1).x;
    seen[1] = read_imagef(backed, 2).y;
    seen[2] = read_imagef(lines, (int2)(1, 2)).x;
    seen[3] = read_imagef(plane, smooth, (float2)(0.5f, 0.25f)).x;
    seen[4] = read_imagei(planes, (int4)(1, 0, 2, 0)).x;
    seen[5] = read_imagef(volume, (int4)(1, 1, 1, 0)).w;
}

kernel void draw(write_only image1d_t line, write_only image1d_buffer_t backed, write_only image1d_array_t lines,
                 write_only image2d_t plane, write_only image2d_array_t planes)
{
    float4 orange = (float4)(1.0f, 0.2f, 0.0f, 1.0f);
    write_imagef(line, 1, orange);
    write_imagef(backed, 0, orange);
    write_imageui(lines, (int2)(0, 1), (uint4)(1, 2, 3, 4));
    write_imagef(plane, (int2)(1, 0), orange);
    write_imagef(planes, (int4)(0, 0, 1, 0), orange);
}

#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
kernel void carve(write_only image3d_t volume)
{
    int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
    write_imagei(volume, at, (int4)(0, 1, 2, 3) + 4 * (at.x + 2 * (at.y + 3 * at.z)));
}
#endif
