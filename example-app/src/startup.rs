//! How soon a program is ready, with a binary and without.

use std::error::Error;
use std::time::Instant;

use cl_build_runtime::opencl3::context::Context;
use cl_build_runtime::opencl3::device::Device;
use cl_build_runtime::{DeviceIdentity, Loader};

use crate::sim::advance::PROGRAM;

pub fn show(device: &Device) -> Result<(), Box<dyn Error>> {
    let context = Context::from_device(device)?;
    let time = |loader: Loader| {
        let began = Instant::now();
        let loaded = loader.load(&context);
        loaded.map(|loaded| println!("{:>10.1} ms from {}", began.elapsed().as_secs_f64() * 1e3, loaded.origin()))
    };

    println!("Start-up of {} (the driver's own cache shortens a second run from source):", PROGRAM.name());
    let has_binary = !PROGRAM.loader().binaries(&DeviceIdentity::of(device)).is_empty();
    if has_binary {
        time(PROGRAM.loader())?;
    }
    time(PROGRAM.loader().without_binaries())?;

    // The first load ever fills the cache, and every later one finds the driver's binary there.
    let cached = PROGRAM.loader().without_binaries().cache(std::env::current_exe()?.with_extension("cache"));
    cached.load(&context)?;
    time(cached)?;
    if !has_binary {
        println!("To embed a binary instead: CL_BUILD_BINARIES=device,cubin cargo run -p example-app");
    }
    Ok(())
}
