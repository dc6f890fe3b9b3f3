//! The same simulation in plain Rust, with the kernels' own struct and constants.

use crate::sim::Particle;
use crate::sim::advance::{BOUNCE, GRAVITY};
use crate::{STEP_SECONDS, STEPS, Summary};

/// Particles at different heights, thrown in different directions.
pub fn scatter(count: usize) -> Vec<Particle> {
    let particle = |index: usize| {
        let (sine, cosine) = (index as f32).sin_cos();
        Particle::new([0.0, 5.0 + 4.0 * sine, 0.0].into(), [sine, 3.0 * cosine, cosine].into(), 1.5 + cosine)
    };
    (0..count).map(particle).collect()
}

pub fn simulate(particles: Vec<Particle>) -> Summary {
    let mut summary = Summary { energy: 0.0, top_speed: 0.0 };
    for mut particle in particles {
        (0..STEPS).for_each(|_| advance(&mut particle));
        let speed_squared: f32 = particle.velocity.iter().map(|lane| lane * lane).sum();
        summary.energy += particle.mass * (0.5 * speed_squared + GRAVITY * particle.position[1]);
        summary.top_speed = summary.top_speed.max(speed_squared.sqrt());
    }
    summary
}

fn advance(Particle { position, velocity, .. }: &mut Particle) {
    velocity[1] -= GRAVITY * STEP_SECONDS;
    for axis in 0..3 {
        position[axis] += velocity[axis] * STEP_SECONDS;
    }
    if position[1] < 0.0 {
        position[1] = -position[1];
        velocity[1] *= -BOUNCE;
    }
}
