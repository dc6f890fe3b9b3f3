#include "common/particle.h"

/// The share of its speed that a particle keeps when it bounces.
#define BOUNCE 0.75f

/// Moves each particle on by one step.
__kernel void advance(__global particle *particles, float seconds) {
    __global particle *p = &particles[get_global_id(0)];
    p->velocity.y -= GRAVITY * seconds;
    p->position += p->velocity * seconds;
    if (p->position.y < 0.0f) {
        p->position.y = -p->position.y;
        p->velocity.y *= -BOUNCE;
    }
}
