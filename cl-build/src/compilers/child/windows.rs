//! A child and its descendants on Windows: a job object, which the system ends when the parent's handle closes.

#![allow(unsafe_code)]

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::process::{Child, Command};
use std::{io, ptr};

use windows_sys::Win32::System::Diagnostics::Debug::{SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION as Information, JobObjectExtendedLimitInformation as INFORMATION,
    QueryInformationJobObject, SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{GetCurrentProcess, TerminateProcess};

const SIZE: u32 = size_of::<Information>() as u32;

/// A job object.
pub struct Family(OwnedHandle);

pub fn spawn(command: &mut Command) -> io::Result<(Child, Family)> {
    // SAFETY: both arguments may be null, and the result is null or a handle that nothing else owns.
    let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
    let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
    let mut limits = Information::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    // The child starts nothing until it hears from the parent, and ends if this fails and it never does.
    let child = command.spawn()?;
    // SAFETY: both handles are open, and `limits` has the size given.
    let joined = unsafe {
        SetInformationJobObject(job.as_raw_handle(), INFORMATION, (&raw const limits).cast(), SIZE) != 0
            && AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) != 0
    };
    if joined { Ok((child, Family(job))) } else { Err(io::Error::last_os_error()) }
}

impl Family {
    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }

    /// The most that the job has had committed, which is what Windows counts for a job.
    pub fn resident_bytes(&self) -> u64 {
        let (job, mut usage) = (self.0.as_raw_handle(), Information::default());
        // SAFETY: the handle is open, and `usage` has the size given.
        unsafe { QueryInformationJobObject(job, INFORMATION, (&raw mut usage).cast(), SIZE, ptr::null_mut()) };
        usage.PeakJobMemoryUsed as u64
    }
}

/// In the child: ends it at once. Its descendants end with the job.
pub fn end_own_family() {
    // SAFETY: the current process's handle is always valid.
    unsafe { TerminateProcess(GetCurrentProcess(), 0) };
}

/// In the child: a crash is to open no dialogue.
pub fn keep_crashes_quiet() {
    // SAFETY: it takes no pointer.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}
