// The kernels that find a device's peak. VECTOR is its preferred vector of floats.

kernel void copy(global float4 *x, global float4 *y)
{
    size_t i = get_global_id(0);
    y[i] = x[i];
}

kernel void update(global float4 *x, global float4 *y)
{
    size_t i = get_global_id(0);
    y[i] += 0.5f * x[i];
}

// The store never happens, but the compiler cannot know that.
kernel void load(global float4 *x, global float4 *y)
{
    size_t i = get_global_id(0);
    float4 sum = x[i] + y[i];
    if (sum.x + sum.y + sum.z + sum.w < 0.0f)
        y[i] = sum;
}

// Twelve chains, so that no multiply-add waits for the one before it.
#define EACH(DO) DO(0) DO(1) DO(2) DO(3) DO(4) DO(5) DO(6) DO(7) DO(8) DO(9) DO(10) DO(11)
#define START(K) VECTOR chain##K = x[K] + (float)(get_global_id(0) + K);
#define STEP(K) chain##K = chain##K * scale + shift;
#define ADD(K) +chain##K

kernel void arithmetic(global VECTOR *x, global VECTOR *y, uint rounds)
{
    VECTOR scale = 0.5f * x[12];
    VECTOR shift = x[13];
    EACH(START)
    for (uint round = 0; round < rounds; round++) {
        EACH(STEP) EACH(STEP) EACH(STEP) EACH(STEP)
        EACH(STEP) EACH(STEP) EACH(STEP) EACH(STEP)
    }
    y[get_global_id(0)] = EACH(ADD);
}
