//! Profiles: their files, the shipped ones, and the macros that they lead to.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use cl_build_frontend::lang::Version::{self, V1_2, V2_0, V3_0};
use cl_build_frontend::target::{Defect, Limits, Profile, Target};
use cl_build_testing::Random;

use crate::target;

const FORMAT_1: &str = include_str!("format-1.profile");

fn macros(target: &Target) -> BTreeMap<String, String> {
    target.predefined().into_iter().map(|known| (known.name.into(), known.body.into())).collect()
}

#[test]
fn format_1_opens() {
    let profile = Arc::new(Profile::parse(FORMAT_1).unwrap());
    assert_eq!((&*profile.name, &*profile.description), ("kept", "A device = with # odd text"));
    assert_eq!(
        (profile.platform.as_deref(), profile.driver.as_deref()),
        (Some("Some Platform"), Some("1.2 (build 3)"))
    );
    assert_eq!(profile.device.as_deref(), Some("Some GPU"));
    assert_eq!(profile.sources, ["The first source.", "The second."]);
    assert_eq!((profile.versions.to_string(), profile.address_bits), ("1.1 1.2 3.0".into(), 32));
    let Limits { local_memory, constant_memory, constant_arguments, parameter_bytes, work_group_size } = profile.limits;
    let limits = [local_memory, constant_memory, constant_arguments, parameter_bytes, work_group_size];
    assert_eq!(limits, [16384, 65536, 9, 4352, 512].map(Some));

    let [old, new] = [V1_2, V3_0].map(|version| Target { version, profile: profile.clone(), ..Target::default() });
    for name in ["cl_khr_fp64", "__opencl_c_fp64", "__opencl_c_int64", "cl_amd_media_ops"] {
        assert!(old.has(name), "{name}");
    }
    assert!(!old.has("cl_amd_fp64") && !old.has("__opencl_c_images"));
    assert!(new.has("__opencl_c_generic_address_space") && !old.has("__opencl_c_generic_address_space"));
    assert!(
        old.suffers(Defect::VariadicMacros) && !new.suffers(Defect::VariadicMacros) && new.suffers(Defect::LongLong)
    );
    assert!(profile.lacks("popcount", V1_2) && !profile.lacks("clz", V1_2));

    let old = macros(&old);
    let bodies = ["VENDOR", "EMPTY", "SQUARE(x)", "cl_khr_fp64", "__OPENCL_VERSION__"].map(|name| &*old[name]);
    assert_eq!(bodies, ["7", "", "((x) * (x))", "1", "120"]);
    assert!(!old.keys().any(|name| name == "NULL" || name == "__opencl_c_int64" || name.starts_with("kernel_exec")));
    assert_eq!(macros(&new)["__OPENCL_VERSION__"], "300");
}

#[test]
fn a_file_saved_on_windows_is_the_same_profile() {
    let saved = format!("\u{feff}{}", FORMAT_1.trim_end().replace('\n', " \r\n"));
    assert_eq!(Profile::parse(&saved).unwrap(), Profile::parse(FORMAT_1).unwrap());
}

#[test]
fn what_is_written_reads_back() {
    let shipped = Profile::shipped_names().map(|name| Profile::shipped(name).unwrap());
    for profile in shipped.chain([Profile::parse(FORMAT_1).unwrap()]) {
        let text = profile.to_string();
        let again = Profile::parse(&text).unwrap();
        assert_eq!(again.to_string(), text);
        assert_eq!(HashSet::<_>::from_iter(again.facts()), HashSet::from_iter(profile.facts()), "{}", profile.name);
        assert_eq!((again.limits, again.strict, &again.driver), (profile.limits, profile.strict, &profile.driver));
    }
}

#[test]
fn a_drivers_text_stays_on_its_line() {
    let mut profile = Profile::new("mine", V1_2.into());
    profile.description = "GPU\r\ndefects = long-long\0".into();
    let again = Profile::parse(&profile.to_string()).unwrap();
    assert_eq!((&*again.description, again.facts()), ("GPU  defects = long-long", &[][..]));
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let whole_files = [
        ("", "line 1: this is not a profile"),
        ("\n{\"name\": 1}", "line 2: this is not a profile"),
        ("cl-build-profile 2\nnew = 1", "line 1: the profile is in format 2, which needs a newer cl-build"),
        ("cl-build-profile 1\nname = a", "line 1: the profile has no line `versions = ...`"),
        ("cl-build-profile 1\nversions = 1.2", "line 1: the profile has no line `name = ...`"),
        ("cl-build-profile 1\nversions = 2.1", "line 2: `2.1` is no version"),
        ("cl-build-profile 1\nextensions = a", "line 2: `versions = ...` must come before `extensions`"),
    ];
    let endings = [
        ("local_memory = 1", "line 4: `local_memory` is no key of a profile; the keys are name,"),
        ("local-memory = 48K", "line 4: `local-memory` is a whole number, not `48K`"),
        ("address-bits = 16", "line 4: `address-bits` is 32 or 64"),
        ("name = b", "line 4: `name` is given twice"),
        ("cl_khr_fp64", "line 4: expected `key = value`"),
        ("extensions = a, b", "line 4: `a,` is not an identifier"),
        ("define = A=1", "line 4: `A=1` is not an identifier"),
        ("define = F(x 1", "line 4: the macro's parameters do not end"),
        ("defects = slow", "line 4: `slow` is no known defect"),
        ("[1.2", "line 4: the heading does not end"),
        ("[]", "line 4: expected versions"),
        ("[2.0]", "line 4: the heading names 2.0"),
        ("[1.2]\nlocal-memory = 1", "line 5: `local-memory` holds for every version"),
    ];
    let endings = endings.map(|(text, error)| (format!("cl-build-profile 1\nname = a\nversions = 1.2\n{text}"), error));
    for (text, expected) in whole_files.map(|(text, error)| (text.to_owned(), error)).into_iter().chain(endings) {
        let error = Profile::parse(&text).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{text:?} gave {error:?}");
    }
}

#[test]
fn a_damaged_file_is_refused_or_reads_back() {
    let mut random = Random::new(1);
    let (mut read, mut refused) = (0, 0);
    for _ in 0..2000 {
        let mut text: Vec<char> = FORMAT_1.chars().collect();
        let place = random.below(text.len());
        text[place] = *random.pick(&['(', ')', '[', ']', '=', ' ', '\n', '#', 'é', '\0', '9']);
        match Profile::parse(&String::from_iter(text)) {
            Ok(profile) => {
                assert_eq!(Profile::parse(&profile.to_string()).unwrap().facts().len(), profile.facts().len());
                read += 1;
            }
            Err(_) => refused += 1,
        }
    }
    assert!(read > 100 && refused > 100);
}

#[test]
fn every_shipped_profile_has_its_name_and_sources_and_defines_no_macro_twice() {
    for name in Profile::shipped_names() {
        let profile = Profile::shipped(name).unwrap();
        assert_eq!(profile.name, name);
        assert!(!profile.description.is_empty() && !profile.sources.is_empty(), "{name}");
        for version in profile.versions.iter() {
            let target = target(name, version);
            assert_eq!(macros(&target).len(), target.predefined().len(), "{name} in {version}");
        }
    }
    assert!(Profile::shipped("nvidia-").is_none());
}

#[test]
fn the_manual_has_every_profile_and_defect_and_its_example_opens() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/profiles.md")).unwrap();
    for name in Profile::shipped_names().chain(Defect::ALL.iter().map(|defect| defect.name())) {
        assert!(manual.contains(&format!("| `{name}` |")), "{name}");
    }
    let example = manual.split("```").find_map(|block| block.strip_prefix("ini")).unwrap();
    assert!(Profile::parse(example).unwrap().lacks("get_fence", V3_0));
}

#[test]
fn macros_follow_the_version_and_the_device() {
    let cases: &[(&str, Version, &str, &str)] = &[
        ("default", V1_2, "NULL M_PI HALF_MAX __IMAGE_SUPPORT__", "__clang__ __opencl_c_pipes ATOMIC_FLAG_INIT"),
        ("default", V2_0, "CLK_NULL_QUEUE __opencl_c_pipes", "__FAST_RELAXED_MATH__"),
        (
            "minimal-1.2",
            V1_2,
            "LONG_MAX CL_VERSION_1_2",
            "NULL M_PI CLK_RGBA __IMAGE_SUPPORT__ CL_VERSION_2_0 __INT_MAX__",
        ),
        ("minimal-3.0", V3_0, "NULL __opencl_c_int64", "CLK_NULL_QUEUE __opencl_c_images"),
        ("embedded", V1_2, "__EMBEDDED_PROFILE__", "LONG_MAX"),
        ("rusticl", V1_2, "M_PI", "cl_khr_fp64"),
        (
            "nvidia",
            V3_0,
            "__NV_CL_C_VERSION CLK_FILTER_LINEAR",
            "__GNUC__ cl_khr_fp16 __opencl_c_generic_address_space",
        ),
    ];
    for &(profile, version, defined, undefined) in cases {
        let macros = macros(&target(profile, version));
        for (names, expected) in [(defined, true), (undefined, false)] {
            for name in names.split(' ') {
                assert_eq!(macros.contains_key(name), expected, "{name} under {profile} in {version}");
            }
        }
    }
    assert_eq!(macros(&Target { fast_relaxed_math: true, ..Target::default() })["__FAST_RELAXED_MATH__"], "1");
}

#[test]
fn a_tab_in_a_macro_survives_saving() {
    let profile = Profile::parse("cl-build-profile 1\nname = tabs\nversions = 1.2\ndefine = TEXT \"a\tb\"\n").unwrap();
    assert_eq!(Profile::parse(&profile.to_string()).unwrap().facts(), profile.facts());
}
