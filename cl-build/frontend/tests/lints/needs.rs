//! What kernels need, through their calls.

use cl_build_frontend::lang::Version;
use cl_build_frontend::needs::Usage;

use crate::{checked, flattened};

const PROGRAM: &str = "
__constant int SMALL[4] = {1}, LARGE[100] = {2}, UNUSED[1000] = {3}, NUMBER = 4;
int small(int i) { return SMALL[i] + NUMBER; }
int large(int i) { return LARGE[i] + small(i); }
float exact(float x) { return (double)x * x; }
__kernel void inner(__global int *v) { __local int tile[8]; tile[0] = v[0]; }
__kernel __attribute__((reqd_work_group_size(4, 2, 1)))
void outer(__global int *v, __constant int *c, float3 f, char tag) {
    __local short row[10], idle[99];
    row[0] = small(0) + large(1) + exact(2) + work_group_any(v[0]);
    inner(v);
}
__kernel void guarded(__global float *v) {
    v[1] = sqrt(2.0);
#ifdef cl_khr_fp64
    v[0] = (double)v[0] * v[1];
#endif
}
";

#[test]
fn a_kernel_needs_what_it_reaches_and_each_thing_once() {
    let needs = checked(PROGRAM, "CL2.0").needs;
    let [inner, outer, guarded] = &needs.kernels[..] else { panic!("{needs:?}") };
    assert_eq!(inner.usage, Usage { local_memory: 32, parameter_bytes: 8, ..Usage::default() });
    let usage = Usage {
        local_memory: 20 + 32,
        constant_memory: 16 + 400,
        constant_buffer: 400,
        constant_arguments: 1,
        parameter_bytes: 8 + 8 + 16 + 1,
        work_group_size: 8,
    };
    assert_eq!((outer.usage, outer.version, inner.version), (usage, Version::V2_0, Version::V1_0));
    let features =
        [inner, outer, guarded].map(|kernel| kernel.capabilities.short_names().collect::<Vec<_>>().join(" "));
    assert_eq!(features, ["", "fp64 work_group_collective_functions", ""]);
    let text = flattened(PROGRAM).text;
    let uses = needs.features.iter().map(|feature| &text[feature.at as usize..][..6]);
    assert_eq!(uses.collect::<Vec<_>>(), ["double", "work_g"]);
}
