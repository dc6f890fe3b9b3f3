//! A child and its descendants on Unix: a process group.
//!
//! Memory is watched and not capped with `setrlimit`, which counts address space: GPU drivers reserve terabytes of it.

#![allow(unsafe_code)]

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

/// A process group, by its leader.
pub struct Family(libc::pid_t);

pub fn spawn(command: &mut Command) -> io::Result<(Child, Family)> {
    let child = command.process_group(0).spawn()?;
    let family = Family(child.id() as libc::pid_t);
    Ok((child, family))
}

impl Family {
    pub fn kill(&self) {
        // SAFETY: it takes no pointer.
        unsafe { libc::killpg(self.0, libc::SIGKILL) };
    }

    #[cfg(target_os = "linux")]
    pub fn resident_bytes(&self) -> u64 {
        let pages = |entry: std::fs::DirEntry| {
            let process = entry.file_name().to_str()?.parse().ok()?;
            // SAFETY: it takes no pointer.
            (unsafe { libc::getpgid(process) } == self.0).then_some(())?;
            std::fs::read_to_string(entry.path().join("statm")).ok()?.split(' ').nth(1)?.parse::<u64>().ok()
        };
        let pages: u64 = std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(pages).sum();
        // SAFETY: it takes no pointer.
        pages * unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as u64
    }

    #[cfg(target_os = "macos")]
    pub fn resident_bytes(&self) -> u64 {
        let mut members = [0 as libc::pid_t; 256];
        // SAFETY: it writes no more than the given size.
        unsafe { libc::proc_listpgrppids(self.0, members.as_mut_ptr().cast(), size_of_val(&members) as i32) };
        let resident = |&process: &libc::pid_t| {
            // SAFETY: the structure holds only integers, and the call writes no more than the given size.
            unsafe {
                let mut task: libc::proc_taskinfo = std::mem::zeroed();
                let size = size_of_val(&task) as i32;
                libc::proc_pidinfo(process, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size);
                task.pti_resident_size
            }
        };
        members.iter().take_while(|&&process| process != 0).map(resident).sum()
    }

    /// Other systems have only the limit on time.
    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    pub fn resident_bytes(&self) -> u64 {
        0
    }
}

/// In the child: ends it and its descendants at once.
pub fn end_own_family() {
    Family(std::process::id() as libc::pid_t).kill();
}

/// In the child: a crash is to leave no core file.
pub fn keep_crashes_quiet() {
    // SAFETY: the pointer is valid during the call.
    unsafe { libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 }) };
}
