// Try other numbers here, and run it again.
#define MAX_STEPS 100
#define CENTRE (float2)(-0.6f, 0.0f)
#define VIEW_WIDTH 3.2f

// How many times z = z * z + c can be repeated before z leaves the circle of radius 2.
int steps_to_escape(float2 c)
{
    float2 z = 0.0f;
    int steps = 0;
    while (steps < MAX_STEPS && dot(z, z) <= 4.0f) {
        z = (float2)(z.x * z.x - z.y * z.y, 2.0f * z.x * z.y) + c;
        steps++;
    }
    return steps;
}

kernel void mandelbrot(write_only image2d_t picture)
{
    int2 pixel = (int2)((int)get_global_id(0), (int)get_global_id(1));
    float2 size = convert_float2(get_image_dim(picture));
    float2 c = CENTRE + (convert_float2(pixel) - 0.5f * size) * (VIEW_WIDTH / size.x);

    int steps = steps_to_escape(c);
    float glow = steps == MAX_STEPS ? 0.0f : sqrt((float)steps / MAX_STEPS);
    write_imagef(picture, pixel, (float4)(1.6f * glow * glow, 1.2f * glow, 2.5f * glow * (1.0f - glow), 1.0f));
}

// Pixels at the set's edge differ between devices, so the test asks about points whose answers are exact.
kernel void probe(global const float2 *points, global int *steps)
{
    size_t i = get_global_id(0);
    int count = steps_to_escape(points[i]);
    steps[i] = count == MAX_STEPS ? -1 : count;
}
