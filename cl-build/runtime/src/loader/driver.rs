//! The calls that build a program, the same for the loader and for the build script's child process.
//!
//! They go round the faults of opencl3 0.12, which keeps a log only for one status, and crashes on several strings of
//! source or on binaries for several devices.

#![allow(unsafe_code)]

use std::alloc::Layout;
use std::ffi::CString;
use std::{fmt, mem, ptr};

use opencl3::context::Context;
use opencl3::device::Device;
use opencl3::error_codes::{
    CL_INVALID_BINARY, CL_INVALID_BUILD_OPTIONS, ClError, DLOPEN_FUNCTION_NOT_AVAILABLE, error_text,
};
use opencl3::platform::Platform;
use opencl3::program::{CL_BUILD_SUCCESS, Program, build_program};
use opencl3::types::{cl_device_id, cl_program};

use crate::binary::DeviceIdentity;

impl DeviceIdentity {
    /// Identifies an opencl3 device.
    pub fn of(device: &Device) -> Self {
        let platform = device.platform().ok().map(Platform::new);
        let name = platform.and_then(|platform| platform.name().ok()).unwrap_or_default();
        let version = platform.and_then(|platform| platform.version().ok()).unwrap_or_default();
        Self::new(&name, &version, |parameter| device.get_data(parameter).ok())
    }
}

/// What a program is made from.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    /// OpenCL C.
    Source(&'a str),
    /// A SPIR-V module.
    SpirV(&'a [u8]),
    /// A binary for each device of the context, in order. Each must be intact: drivers do not check, and crash.
    Binaries(&'a [&'a [u8]]),
}

/// What is known of a program's kernels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernels {
    /// It has some, and opencl3 may ask for their names as it does after each build.
    Some,
    /// It may have none, and then that question crashes NVIDIA's driver.
    MaybeNone,
}

/// A status that is not success. It is shown by name and number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status(pub i32);

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", error_text(self.0), self.0)
    }
}

/// A driver's refusal to build.
#[derive(Debug)]
pub struct Refusal {
    /// What it returned.
    pub status: Status,
    /// The first device that has not built the program, as an index into the context's.
    pub device: usize,
    /// That device's log.
    pub log: String,
}

/// Builds a program for every device of `context`.
pub fn build(context: &Context, input: Input, options: &str, kernels: Kernels) -> Result<Program, Refusal> {
    let created = match input {
        Input::Source(source) => Program::create_from_source(context, source),
        Input::SpirV(module) => Program::create_from_il(context, module),
        Input::Binaries(binaries) => create_from_binaries(context, binaries),
    };
    let mut program = created.map_err(|error| Refusal { status: Status(error.0), device: 0, log: String::new() })?;
    let devices = context.devices();
    let built = match (CString::new(options), kernels) {
        (Err(_), _) => Err(ClError(CL_INVALID_BUILD_OPTIONS)),
        (Ok(_), Kernels::Some) => program.build(devices, options),
        (Ok(options), Kernels::MaybeNone) => {
            build_program(program.get(), devices, &options, None, ptr::null_mut()).map_err(ClError)
        }
    };
    let Err(error) = built else { return Ok(program) };
    let device = devices.iter().position(|&id| program.get_build_status(id) != Ok(CL_BUILD_SUCCESS)).unwrap_or(0);
    let log = devices.get(device).and_then(|&id| program.get_build_log(id).ok()).unwrap_or_default();
    Err(Refusal { status: Status(error.0), device, log })
}

/// The binary of each device of `context`, in the context's order. It is empty where the driver gives none.
pub fn binaries(context: &Context, program: &Program) -> Result<Vec<Vec<u8>>, Status> {
    let owners = program.get_devices().map_err(|error| Status(error.0))?;
    let binaries = program.get_binaries().map_err(|error| Status(error.0))?;
    let of_device = |&device: &cl_device_id| binaries.get(owners.iter().position(|&owner| owner == device as isize)?);
    Ok(context.devices().iter().map(|device| of_device(device).cloned().unwrap_or_default()).collect())
}

fn create_from_binaries(context: &Context, binaries: &[&[u8]]) -> Result<Program, ClError> {
    let devices = context.devices();
    assert_eq!(devices.len(), binaries.len(), "each device has one binary");
    if binaries.len() == 1 {
        // SAFETY: the device is the context's own.
        return unsafe { Program::create_from_binary(context, devices, binaries) };
    }

    // opencl3 would pass the slices themselves as the array of pointers, and it has no way to wrap a program made
    // elsewhere. So the driver is called directly, and its program takes the place of an empty one.
    let mut program = Program::create_from_source(context, " ")?;
    let handle = handle_of(&mut program).ok_or(CL_INVALID_BINARY)?;
    let library = cl3::load_library().as_ref().map_err(|_| DLOPEN_FUNCTION_NOT_AVAILABLE)?;
    let starts: Vec<_> = binaries.iter().map(|binary| binary.as_ptr()).collect();
    let lengths: Vec<_> = binaries.iter().map(|binary| binary.len()).collect();
    let (count, mut status) = (devices.len() as u32, DLOPEN_FUNCTION_NOT_AVAILABLE);
    let created = library.clCreateProgramWithBinary(
        context.get(),
        count,
        devices.as_ptr(),
        lengths.as_ptr(),
        starts.as_ptr(),
        ptr::null_mut(),
        &raw mut status,
    );
    let empty = mem::replace(handle, created.filter(|_| status == 0).ok_or(status)?);
    // SAFETY: nothing refers to the empty program any more, so it is released once.
    unsafe { cl3::program::release_program(empty)? };
    Ok(program)
}

/// The private field in which an unbuilt `program` keeps its handle, or `None` if opencl3 has changed its layout.
fn handle_of(program: &mut Program) -> Option<&mut cl_program> {
    const WORDS: usize = 1 + size_of::<String>() / size_of::<cl_program>();
    let handle = program.get();
    let has_known_fields = format!("{program:?}") == format!("Program {{ program: {handle:?}, kernel_names: \"\" }}");
    if !has_known_fields || Layout::new::<Program>() != Layout::new::<[cl_program; WORDS]>() {
        return None;
    }
    // SAFETY: the derived `Debug` shows a handle and a string, and the layout that they fill the `Program`, so each
    // word is initialised and aligned. Only the handle's is handed out: no word of an empty `String` is a
    // driver's address.
    let words = unsafe { &mut *ptr::from_mut(program).cast::<[cl_program; WORDS]>() };
    words.iter_mut().find(|word| **word == handle)
}
