//! Which versions have an extension, what 3.1 adds, and what an error blames.

use std::sync::Arc;

use cl_build_frontend::lang::Version::{self, V1_0, V1_1, V1_2, V2_0, V3_0, V3_1};
use cl_build_frontend::target::{Profile, Target};

use crate::verdicts::{errors, errors_under};

fn kernel(body: &str) -> String {
    format!("kernel void k(global int *o) {{ {body} }}")
}

/// Whether a profile whose file has `lines` takes `body`.
fn takes(lines: &str, version: Version, body: &str) -> bool {
    let profile = Profile::parse(&format!("cl-build-profile 1\nname = mine\nversions = {version}\n{lines}")).unwrap();
    errors_under(&kernel(body), &Target { version, profile: Arc::new(profile), ..Target::default() }).is_empty()
}

#[test]
fn an_extension_works_from_its_first_version_on() {
    for (first, extension, body) in [
        (V1_0, "cl_khr_extended_bit_ops", "*o = bit_reverse(o[1]);"),
        (V1_0, "cl_khr_integer_dot_product", "*o = dot_4x8packed_ss_int(1u, 2u);"),
        (V1_0, "cl_khr_kernel_clock", "*o = clock_read_device();"),
        (V1_2, "cl_khr_subgroups", "*o = sub_group_reduce_add(o[get_sub_group_id()]);"),
        (V1_2, "cl_khr_subgroup_shuffle", "*o = sub_group_shuffle_xor(o[1], 1u);"),
        (V2_0, "cl_khr_work_group_uniform_arithmetic", "*o = work_group_reduce_mul(o[1]);"),
    ] {
        for version in Version::ALL {
            let demand = format!("#ifndef {extension}\n#error\n#endif\n");
            for text in [kernel(body), demand] {
                assert_eq!(errors(&text, "default", version).is_empty(), version >= first, "{text} in {version}");
            }
        }
    }
}

#[test]
fn an_extension_brings_those_that_it_requires_unless_the_compiler_was_asked() {
    let body = "*o = get_sub_group_id();";
    for extension in ["cl_khr_subgroup_ballot", "cl_intel_subgroups_short", "cl_intel_subgroup_2d_block_io"] {
        assert!(takes(&format!("extensions = {extension}"), V1_2, body), "{extension}");
    }
    assert!(!takes("extensions = cl_khr_fp16", V1_2, body));
    assert!(!takes("driver = 1\nextensions = cl_khr_subgroup_ballot", V1_2, body));
}

#[test]
fn every_compiler_of_3_1_has_what_was_promoted() {
    for body in [
        "*o = bitfield_insert(o[1], o[2], 1u, 2u);",
        "*o = dot_acc_sat_4x8packed_ss_int(1u, 2u, 3);",
        "*o = sub_group_broadcast((int2)(o[1]), 0u).x;",
        "*o = sub_group_rotate(o[1], 1) + sub_group_shuffle(o[1], 1u) + sub_group_shuffle_up(o[1], 1u);",
        "_Static_assert(__OPENCL_C_VERSION__ == CL_VERSION_3_1 && CL_VERSION_3_1 == 310, \"\");",
    ] {
        assert!(errors(&kernel(body), "intel-cpu", V3_1).is_empty(), "{body}");
        assert!(takes("strict = yes", V3_1, body) && !takes("strict = yes", V3_0, body), "{body}");
    }
    for optional in ["*o = sub_group_ballot(1).x;", "*o = dot((char4)(1), (char4)(2));", "int *p = o;"] {
        assert!(!takes("strict = yes", V3_1, optional), "{optional}");
        assert!(errors(&kernel(optional), "default", V3_1).is_empty(), "{optional}");
    }
}

#[test]
fn a_version_is_advised_only_if_it_helps() {
    let (collective, sub_group) = ("*o = work_group_reduce_add(1);", "*o = get_sub_group_id();");
    for (profile, body, advised, said) in [
        ("default", collective, Some(V2_0), "needs OpenCL C 2.0"),
        ("minimal-3.0", "*o = ctz(1);", Some(V3_0), "the profile `minimal-3.0` has it from OpenCL C 3.0"),
        ("amd", sub_group, Some(V2_0), "the profile `amd` does not have that under OpenCL C 1.2"),
        ("nvidia", sub_group, None, "the profile `nvidia` does not have that under OpenCL C 1.2"),
        ("pocl", collective, None, "the profile `pocl` does not have that in any version"),
        ("pocl", "queue_t q;", None, "the profile `pocl` does not have that in any version"),
        ("pocl", "generic int *p;", None, "`pocl`"),
        ("default", "barrier(CLK_IMAGE_MEM_FENCE);", Some(V2_0), "needs OpenCL C 2.0"),
        ("minimal-1.2", "*o = CLK_RGBA;", None, "the profile `minimal-1.2` does not have that"),
        ("nvidia", "*o = HALF_DIG;", None, "the driver of the profile `nvidia`"),
        ("apple", "*o = ctz(1);", None, "the profile `apple` does not have OpenCL C 2.0"),
        ("nvidia-378", "*o = get_default_queue() == 0;", Some(V2_0), "needs OpenCL C 2.0"),
        ("minimal-1.2", "int4 v = 1; *o = v.r;", None, "the profile `minimal-1.2` does not have OpenCL C 3.0"),
        ("minimal-3.0", "int4 v = 1; *o = v.rg.x;", Some(V3_0), "needs OpenCL C 3.0"),
    ] {
        let error = errors(&kernel(body), profile, V1_2).remove(0);
        let text = [vec![error.message], error.notes, error.helps].concat().join("\n");
        let advice = Version::ALL.into_iter().find(|version| text.contains(&format!("--std {}", version.option())));
        assert!(advice == advised && text.contains(said), "{body} under {profile}: {text}");
        if let Some(version) = advised {
            let remaining = errors(&kernel(body), profile, version);
            assert!(remaining.iter().all(|error| error.code.name != "unavailable"), "{body} under {profile}");
        }
    }
}

#[test]
fn a_macro_that_only_other_devices_define_is_blamed_on_the_profile() {
    let text = format!("#ifdef cl_intel_subgroups\n#define WIDTH 16\n#endif\n{}", kernel("*o = WIDTH;"));
    let note = &errors(&text, "nvidia", V1_2)[0].notes[0];
    assert!(note.contains("`nvidia`") && note.contains("`cl_intel_subgroups`"), "{note}");
    assert!(errors(&text, "intel-gpu", V1_2).is_empty());
}

#[test]
fn clangs_storage_classes_need_their_pragma_and_a_compiler_that_has_it() {
    let (name, code) = ("cl_clang_storage_class_specifiers", "static int f(void) { register int x = 1; return x; }");
    let enabled = format!("#ifdef {name}\n#pragma OPENCL EXTENSION {name} : enable\n#endif\n{code}");
    let unguarded = format!("#pragma OPENCL EXTENSION {name} : enable\n{code}");
    for (profile, count) in [("default", 0), ("nvidia", 0), ("amd", 0), ("pocl", 2)] {
        let counts = [code, &enabled, &unguarded].map(|text| errors(text, profile, V1_1).len());
        assert_eq!(counts, [2, count, count], "under {profile}");
    }
}

#[test]
fn amd_runs_large_groups_and_intel_has_mipmaps() {
    let sized = |size: u32| format!("__attribute__((reqd_work_group_size({size}, 1, 1))) {}", kernel(""));
    assert_eq!([1024, 1025].map(|size| errors(&sized(size), "amd", V1_2).len()), [0, 1]);
    let levels = "int levels(image2d_t image) { return get_image_num_mip_levels(image); }";
    assert_eq!([V1_2, V3_0].map(|version| errors(levels, "intel-gpu", version).len()), [1, 0]);
}
