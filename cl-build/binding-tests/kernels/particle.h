#ifndef PARTICLE_H
#define PARTICLE_H

/// A point mass.
typedef struct {
    float mass;      // In kilograms.
    float3 position; // In metres.
} particle;

#endif
