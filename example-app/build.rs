fn main() {
    cl_build::Build::new().dir("../kernels").runtime_define("GROUP", [16, 64]).compile();
}
