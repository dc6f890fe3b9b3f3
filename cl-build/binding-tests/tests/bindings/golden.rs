//! The generated code, kept where a reader sees each change to it. It is compiled here too, so that clippy reads it as
//! it reads a person's.

use cl_build::__private::{Goal, run_alone, standalone_bindings};
use cl_build::Build;
use cl_build_testing::assert_snapshot;

#[rustfmt::skip]
#[allow(dead_code)]
#[path = "../../golden/names.rs"]
pub mod names;
#[rustfmt::skip]
#[allow(dead_code)]
#[path = "../../golden/step.rs"]
pub mod step;

#[test]
fn the_generated_code_is_as_recorded() {
    for name in ["names", "step"] {
        let run = run_alone(Build::new().file(format!("kernels/{name}.cl")), Goal::Compile);
        assert_snapshot(format!("golden/{name}.rs").as_ref(), &standalone_bindings(&run.units[0].outcome.bindings));
    }
}
