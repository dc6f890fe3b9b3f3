#include "particle.h"

typedef struct { float frame; } settings;

__kernel void heights(__global const particle *particles, __global float *out, settings unused) {
    out[get_global_id(0)] = particles[get_global_id(0)].position.y;
}
