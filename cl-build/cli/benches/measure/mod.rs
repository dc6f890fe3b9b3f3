//! What the benchmarks share.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::fmt;
use std::process::{Command, Stdio};
use std::time::Instant;

/// What the user passed after `--`.
pub fn arguments() -> impl Iterator<Item = String> {
    std::env::args().skip(1).filter(|argument| argument != "--bench")
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The best time of five runs, and the peak of resident memory.
pub struct Cost {
    pub seconds: f64,
    pub mebibytes: f64,
}

impl Cost {
    pub fn of(command: &mut Command) -> Self {
        Self::ending_in(0, command)
    }

    pub fn ending_in(status: i32, command: &mut Command) -> Self {
        let mut timed = Command::new("time");
        let report = timed
            .args(["--format", "%M"])
            .arg(command.get_program())
            .args(command.get_args())
            .output()
            .expect("GNU time is installed");
        let log = String::from_utf8_lossy(&report.stderr);
        assert_eq!(report.status.code(), Some(status), "{command:?}\n{log}");
        let run = |_| {
            let start = Instant::now();
            command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
            start.elapsed().as_secs_f64()
        };
        let kibibytes: f64 =
            log.lines().last().and_then(|line| line.parse().ok()).expect("GNU time ends with the memory");
        Self { seconds: (0..5).map(run).fold(f64::INFINITY, f64::min), mebibytes: kibibytes / 1024.0 }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:7.1} ms {:3.0} MiB", self.seconds * 1000.0, self.mebibytes)
    }
}
