//! A build that fails says what the program needs and the device lacks.

use crate::drivers::Driver::Rusticl;
use crate::drivers::Machine;
use crate::host::{build_of, context, embed};

#[test]
fn a_device_without_doubles_is_told_where_they_are_used() {
    Machine::enter(
        || Machine::with(&[Rusticl]),
        || {
            let failure = |text: &str| {
                let program = embed(build_of(text).runtime_flag("BROKEN"));
                program.load(&context(), &[("BROKEN", "}")]).unwrap_err().to_string()
            };
            let error = failure("\n__kernel void k(__global double *v) { *v *= 2; }");
            assert!(error.contains("\nit needs fp64 (k.cl:2); this device has none\n"), "{error}");

            let error = failure("#ifdef BROKEN\n__kernel void k(__global double *v) {}\n#endif");
            assert!(error.contains("needs fp64 (k.cl:2, only with `BROKEN"), "{error}");

            // This one fails for another reason, and has a branch for such a device.
            let error = failure("#ifdef cl_khr_fp64\ndouble f(void);\n#else\n#error\n#endif");
            assert!(!error.contains("needs"), "{error}");
        },
    );
}
