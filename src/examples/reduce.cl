// Each work-group adds up its stretch of the input. The work-group's size must be a power of two.
kernel void reduce(global const float *values, global float *sums, local float *partial, uint n)
{
    size_t i = get_global_id(0);
    size_t me = get_local_id(0);
    partial[me] = i < n ? values[i] : 0.0f;

    // Every round folds the upper half onto the lower. All work-items reach the barrier, busy or not.
    for (size_t reach = get_local_size(0) / 2; reach > 0; reach /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < reach)
            partial[me] += partial[me + reach];
    }

    if (me == 0)
        sums[get_group_id(0)] = partial[0];
}
