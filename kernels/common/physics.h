#pragma once
#include "particle.h"

static inline float speed(particle p) {
    return length(p.velocity);
}

static inline float energy(particle p) {
    return p.mass * (0.5f * dot(p.velocity, p.velocity) + GRAVITY * p.position.y);
}
