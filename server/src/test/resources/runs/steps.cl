kernel void twice(global const int *from, global int *to)
{
    to[get_global_id(0)] = 2 * from[get_global_id(0)];
}

kernel void brighten(read_only image2d_t from, write_only image2d_t to)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(to, at, read_imagef(from, at) + 1.0f);
}
