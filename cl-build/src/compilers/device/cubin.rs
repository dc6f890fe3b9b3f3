//! NVIDIA machine code from the driver's PTX.
//!
//! The driver returns PTX as a program's binary, and most of its time goes into assembling that on each load. It also
//! takes the cubin that `ptxas` makes, and then has nothing left to do.

use std::path::{Path, PathBuf};

use cl_build_runtime::__private::Variant;

use crate::compilers::findings;
use crate::compilers::job::OUTPUT;
use crate::compilers::tool::Tool;
use crate::compilers::workshop::Workshop;
use crate::host::Host;

pub fn find_ptxas(host: &Host, workshop: &Workshop) -> Option<Tool> {
    let toolkits = [host.var("CUDA_PATH"), host.var("CUDA_HOME"), Some("/usr/local/cuda".into())];
    let in_toolkits = toolkits.iter().flatten().map(|toolkit| Path::new(toolkit).join("bin/ptxas"));
    Tool::choose(
        "CL_BUILD_PTXAS_PATH",
        [PathBuf::from("ptxas")].into_iter().chain(in_toolkits).collect(),
        host,
        workshop,
    )
}

/// The cubin for the GPU that `ptx` was made for, or what went wrong.
pub fn assemble(ptxas: &Tool, ptx: &[u8], variant: &Variant, workshop: &Workshop) -> Result<Vec<u8>, String> {
    let ptx = String::from_utf8_lossy(ptx);
    let target =
        ptx.lines().find_map(|line| line.strip_prefix(".target")?.split([',', ' ', '\t']).find(|s| !s.is_empty()));
    let mut arguments = vec!["input.ptx", "-o", OUTPUT, "-arch", target.ok_or("the driver's binary is not PTX")?];
    // These are the options that the driver acts on only when it assembles.
    for option in variant.options().split_whitespace() {
        match option.split_once('=') {
            Some(("-cl-nv-maxrregcount", registers)) => arguments.extend(["--maxrregcount", registers]),
            Some(("-cl-nv-opt-level", level)) => arguments.extend(["--opt-level", level]),
            None if option == "-cl-opt-disable" => arguments.extend(["--opt-level", "0"]),
            _ => {}
        }
    }
    arguments.extend(variant.debug.then_some("-lineinfo"));
    let assembled = ptxas.run(&arguments, ptx.trim_end_matches('\0').as_bytes(), workshop);
    findings::output(assembled).map_err(|what| format!("ptxas {what}"))
}
