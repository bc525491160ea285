// Heat spreads along a rod whose ends are held at zero.

// One step in time. It cannot work in place, since its neighbours still need each old value.
kernel void diffuse(global const float *now, global float *next, float rate, uint n)
{
    size_t i = get_global_id(0);
    if (i > 0 && i < n - 1)
        next[i] = now[i] + rate * (now[i - 1] - 2.0f * now[i] + now[i + 1]);
}

kernel void subtract(global float *from, global const float *amount)
{
    size_t i = get_global_id(0);
    from[i] -= amount[i];
}
