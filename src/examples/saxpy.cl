// y = a * x + y, one element for each work-item.
kernel void saxpy(float a, global const float *x, global float *y, uint n)
{
    size_t i = get_global_id(0);
    // The global size is a multiple of the work-group's, so it may be larger than n.
    if (i < n)
        y[i] = a * x[i] + y[i];
}
