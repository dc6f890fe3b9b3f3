#include "particle.h"

#define BLOCK 64

typedef struct { int frame; } settings;

/// Moves each particle by `shift`.
__kernel __attribute__((reqd_work_group_size(BLOCK, 1, 1)))
void move(__global particle *particles, float3 shift, float scale) {
    particles[get_global_id(0)].position += shift * scale;
}

__kernel void configure(settings wanted) {}
