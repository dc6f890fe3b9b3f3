//! The simulation on an OpenCL device.

#![allow(unsafe_code)]

use std::error::Error;
use std::ptr;

use cl_build_runtime::launch::NdRange;
use cl_build_runtime::opencl3::command_queue::CommandQueue;
use cl_build_runtime::opencl3::context::Context;
use cl_build_runtime::opencl3::device::Device;
use cl_build_runtime::opencl3::memory::{Buffer, CL_MEM_COPY_HOST_PTR, CL_MEM_WRITE_ONLY};
use cl_build_runtime::opencl3::types::CL_BLOCKING;

use crate::sim::Particle;
use crate::sim::advance::{self, Advance, AdvanceArgs};
use crate::sim::measure::{self, TopSpeed, TopSpeedArgs, TotalEnergy, TotalEnergyArgs};
use crate::{STEP_SECONDS, STEPS, Summary};

pub fn simulate(device: &Device, start: &[Particle]) -> Result<Summary, Box<dyn Error>> {
    let context = Context::from_device(device)?;
    let queue = CommandQueue::create_default(&context, 0)?;
    let group = if device.max_work_group_size()? >= 64 { 64 } else { 16 };
    let advancing = advance::PROGRAM.load(&context, &[])?;
    let measuring = measure::PROGRAM.loader().define("GROUP", group).load(&context)?;
    println!("Simulating from {} and {}", advancing.origin(), measuring.origin());
    let advance = Advance::new(&advancing)?;

    let each = || NdRange::new([start.len()]);
    let (mut energies, mut speeds) = (vec![0.0; start.len() / group], vec![0.0; start.len() / group]);
    // SAFETY: `start` is only copied. There is a particle for each work-item and a result for each work-group, and the
    // queue does one thing at a time.
    unsafe {
        let particles = &Buffer::<Particle>::create(&context, CL_MEM_COPY_HOST_PTR, start.len(), start.as_ptr() as _)?;
        let results = &Buffer::<f32>::create(&context, CL_MEM_WRITE_ONLY, energies.len(), ptr::null_mut())?;
        for _ in 0..STEPS {
            advance.launch(&queue, each(), AdvanceArgs { particles, seconds: STEP_SECONDS })?;
        }
        TotalEnergy::new(&measuring)?.launch(&queue, each(), TotalEnergyArgs { particles, results })?;
        queue.enqueue_read_buffer(results, CL_BLOCKING, 0, &mut energies, &[])?;
        TopSpeed::new(&measuring)?.launch(&queue, each(), TopSpeedArgs { particles, results })?;
        queue.enqueue_read_buffer(results, CL_BLOCKING, 0, &mut speeds, &[])?;
    }
    Ok(Summary { energy: energies.iter().sum(), top_speed: speeds.into_iter().fold(0.0, f32::max) })
}
