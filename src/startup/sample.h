#pragma once
#define TILE 16
#define GLUE(a, b) a##b

#if __OPENCL_C_VERSION__ >= 120 && defined(TILE)
typedef GLUE(float, 4) pixel;
#endif

typedef enum { DIM, BRIGHT } mode;
typedef struct {
    float gain;
    int2 range;
} settings;

constant float weights[] = {0.25f, 0.5f, 0.25f};
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_FILTER_NEAREST;

static inline float weight(mode kind, uint at) {
    switch (kind) {
    case DIM:
        return weights[at % (sizeof weights / sizeof(float))];
    default:
        break;
    }
    do {
        at >>= 1;
    } while (at > 4u);
    return at ? (float)at : -1.0f;
}
