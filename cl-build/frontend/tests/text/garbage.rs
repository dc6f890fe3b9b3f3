//! Random scraps of directives never panic, and flattening a text without includes does not change its tokens.

use cl_build_frontend::preprocess::preprocess_with_constants;
use cl_build_testing::Random;

use crate::support::{Memory, errors, our_tokens, seeds, target};

const LINES: &str = "#define A |#define F(x) |#define V(x,...) |#define B(|#undef |#line |# 1 |#pragma |#pragma pack(|\
    #pragma once|#pragma push_macro(\"A\")|#pragma pop_macro(\"A\")|#include |#include \"a.h\"|#include A|#else|%:|||||";
const SCRAPS: &str = "A|B|F|V|x|F(|V(|(|)|)|,|#|##|##x|#x|...|__VA_ARGS__|__VA_OPT__(|defined |__has_include(|\"a.h\"|\
    <a.h>|<|\"|'|'a'|L|\"\"|\\|\\\n|??/|??=|/*|*/|//|/|0|1|1e|.|-|?|:|<<|é|\u{a0}|\u{200b}|\\u00e9|\\u0022|\u{fffd}| | |\
    __LINE__|__FILE_NAME__|_Pragma(|__has_attribute(|pop_macro(\"";

fn text(random: &mut Random) -> String {
    let [lines, scraps] = [LINES, SCRAPS].map(|list| list.split('|').collect::<Vec<_>>());
    let mut text = String::new();
    for _ in 0..random.below(6) {
        let (own, is_conditional) = (*random.pick(&lines), random.one_in(4));
        let mut line = |start: &str| {
            let scraps: String = (0..random.below(6)).map(|_| *random.pick(&scraps)).collect();
            format!("{start}{scraps}\n")
        };
        text += &if is_conditional { line("#if ") + &line(own) + &line("#elif ") + "#endif\n" } else { line(own) };
    }
    text + "\n"
}

#[test]
fn scraps_are_survived() {
    let mut compared = 0;
    for seed in 0..seeds(1000) {
        let random = &mut Random::new(seed);
        let (main, header) = (text(random), text(random).replace("#include", ""));
        let program = Memory::of([("main.cl", &main), ("a.h", &header)]).flatten();
        assert!(errors(&program, &[]).iter().all(|error| !error.message.is_empty()), "seed {seed}");
        preprocess_with_constants(&main, &target(&["B=#x ## F("]), &mut Vec::new());
        if let Some(tokens) = our_tokens(&main, &[]).filter(|_| !main.contains("include") && !main.contains("FILE")) {
            assert_eq!(our_tokens(&program.text, &[]), Some(tokens), "seed {seed}\n{main}");
            compared += 1;
        }
    }
    assert!(compared > 0);
}
