//! Any text is refused, or is a profile that survives being saved.

#![no_main]

use cl_build_frontend::target::Profile;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(profile) = Profile::parse(text) {
        let saved = profile.to_string();
        // Saving turns stray control characters into spaces.
        if !text.contains(|character: char| character.is_control() && !matches!(character, '\t' | '\n')) {
            assert_eq!(Profile::parse(&saved).ok().map(|profile| profile.to_string()), Some(saved));
        }
    }
});
