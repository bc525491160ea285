#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define PAIR(T) T a_##T, global T *o_##T
#define KEEP(T) *o_##T = a_##T

kernel void scalars(PAIR(char), PAIR(uchar), PAIR(short), PAIR(ushort), PAIR(int), PAIR(uint), PAIR(long), PAIR(ulong),
                    PAIR(float), PAIR(double))
{
    KEEP(char), KEEP(uchar), KEEP(short), KEEP(ushort), KEEP(int), KEEP(uint), KEEP(long), KEEP(ulong);
    KEEP(float), KEEP(double);
}

kernel void vectors(PAIR(char3), PAIR(uchar16), PAIR(short2), PAIR(ushort8), PAIR(int3), PAIR(uint4), PAIR(long3),
                    PAIR(ulong2), PAIR(float8), PAIR(double16))
{
    KEEP(char3), KEEP(uchar16), KEEP(short2), KEEP(ushort8), KEEP(int3), KEEP(uint4), KEEP(long3), KEEP(ulong2);
    KEEP(float8), KEEP(double16);
}

typedef float3 point;
typedef enum { RED, GREEN = 5, BLUE } colour;

kernel void named(point by, colour tint, constant half *small, global point *restrict points, global half *doubled,
                  global volatile colour *tints)
{
    size_t i = get_global_id(0);
    points[i] += by;
    vstore_half(2 * vload_half(i, small), i, doubled);
    tints[i] = i == 0 ? tint : GREEN;
}

typedef struct __attribute__((packed)) { char tag; int count; } Tight;
typedef struct {
    char kind;
    float3 at;
    Tight tight;
    short pair[2];
    union { long whole; float part; } either;
} Body;

kernel void structs(char before, Body one, global Body *all)
{
    all[1] = one;
    all[0].tight.count += one.pair[1] + before;
    all[0].at.z = sizeof(Body);
}

kernel void reverse(global int *data, global int *absent, local int *tile)
{
    size_t me = get_local_id(0);
    tile[me] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = absent ? -1 : tile[get_local_size(0) - 1 - me];
}

kernel void last(global int *ids)
{
    for (int d = 0; d < 3; d++)
        atomic_max(ids + d, (int)get_global_id(d));
}

kernel void talk(int n)
{
    printf("n is %d\n", n);
}
