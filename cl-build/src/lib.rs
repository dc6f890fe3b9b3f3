//! Flattens and checks OpenCL C kernels during `cargo build`.
