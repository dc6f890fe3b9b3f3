#pragma once

/// The pull of gravity, in metres per second squared.
#define GRAVITY 9.81f

/// A mass that falls and bounces.
typedef struct {
    float3 position; ///< In metres. The floor is at y = 0.
    float3 velocity; ///< In metres per second.
    float mass;      ///< In kilograms.
} particle;
