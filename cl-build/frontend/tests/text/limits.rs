//! Text that repeats stays small, and text that repeats without end is refused.

use cl_build_frontend::limits::NESTING;

use crate::support::{Memory, errors, our_tokens};

/// Guarded headers, each of which includes all those before it.
fn tower(height: usize, main: &str) -> Memory {
    let header = |level: usize| {
        let includes: String = (0..level).rev().map(|lower| format!("#include \"{lower}.h\"\n")).collect();
        (format!("{level}.h"), format!("#ifndef H{level}\n#define H{level}\n{includes}word\n#endif\n"))
    };
    Memory::of((0..height).map(header).chain([("main.cl".into(), main.into())]))
}

#[test]
fn guarded_headers_are_inlined_once_for_each_way_of_reaching_them() {
    let once = "#include \"39.h\"\n#include \"39.h\"\n#include \"7.h\"";
    let twice = "#ifdef X\n#include \"39.h\"\n#endif\n#include \"39.h\"\n#include \"7.h\"";
    for (main, copies) in [(once, 40), (twice, 80)] {
        let text = tower(40, main).flatten().text;
        assert_eq!(text.matches("word").count(), copies);
        assert_eq!(our_tokens(&text, &["X"]).unwrap().matches("word").count(), 40);
    }
}

#[test]
fn guarded_headers_under_open_conditions_grow_polynomially() {
    // Each with the number of routines that a header may become.
    for (spelling, routines) in [
        ("#ifndef G\n#define G\nBODY#endif\n", 1),
        ("#ifndef G\nBODY#define G\n#endif\n", 1),
        ("BODY#pragma once\n", 1),
        ("#ifdef G\n#else\n#define G\nBODY#endif\n", 3),
    ] {
        let text = open_tower(spelling, "");
        assert!(text.matches("word").count() <= 2 * (routines * HEIGHT).pow(2), "{spelling}");
        assert_eq!(text.matches("last").count(), 1);
        let in_order: String = (0..HEIGHT).map(|level| format!("word {level} ")).collect();
        assert_eq!(our_tokens(&text, &[]).unwrap(), in_order + "last");
        assert_eq!(our_tokens(&text, &["NO_23_20", "NO_23_21", "NO_23_22"]).unwrap(), "word 23 last");
    }
}

#[test]
fn a_header_can_be_entered_again_before_it_defines_its_guard() {
    let text = open_tower("#ifndef G\n#define G\nBODY#endif\n", "#if LATE\n#include \"late.h\"\n#endif\n");
    let tokens = our_tokens(&text, &["LATE=1"]).unwrap();
    assert!(text.contains("__cl_build_next") && tokens.ends_with("word 23 late back late last"), "{tokens}");
}

const HEIGHT: usize = 24;

/// Flattens headers that each include the three below them under open conditions, and then the text `after`.
fn open_tower(spelling: &str, after: &str) -> String {
    let header = |level: usize| {
        let include = |lower| format!("#if !NO_{level}_{lower}\n#include \"{lower}.h\"\n#endif\n");
        let includes: String = (level.saturating_sub(3)..level).map(include).collect();
        let text = spelling.replace('G', &format!("H{level}")).replace("BODY", &format!("{includes}word {level}\n"));
        (format!("{level}.h"), text)
    };
    let others = [
        ("main.cl", format!("#include \"{}.h\"\n{after}last", HEIGHT - 1)),
        ("late.h", "#ifndef DONE\n#include \"back.h\"\nlate\n#define DONE\n#endif\n".into()),
        ("back.h", "#pragma once\n#include \"late.h\"\nback\n".into()),
    ];
    Memory::of((0..HEIGHT).map(header).chain(others.map(|(name, text)| (name.into(), text)))).flatten().text
}

#[test]
fn growth_without_end_names_the_header_that_repeats_most() {
    let padding = " ".repeat(1 << 14);
    let header = |level: usize| (format!("{level}.h"), format!("#include \"{}.h\"\n", level + 1).repeat(2) + &padding);
    let files = (0..30).map(header).chain([("30.h".into(), padding.clone()), ("main.cl".into(), header(0).1)]);
    let found = Memory::of(files).flatten().diagnostics;
    assert!(found.len() == 1 && found[0].message.contains("`30.h` is inlined"), "{found:?}");
}

#[test]
fn a_cycle_is_an_error_where_nothing_ends_it() {
    let code =
        |main: &str, defines| errors(&Memory::of([("main.cl", main)]).flatten(), defines).pop().map(|e| e.code.name);
    assert_eq!(code("#include \"main.cl\"\n#include \"main.cl\"", &[]), Some("endless-include"));
    assert_eq!(code("#ifdef X\n#include \"main.cl\"\n#endif", &[]), None);
    assert_eq!(code("#ifdef X\n#include \"main.cl\"\n#endif", &["X"]), Some("endless-include"));
}

#[test]
fn deep_nesting_is_a_limit_and_no_overflow() {
    let nest = |open: &str, close: &str, depth: usize| format!("{}1{}", open.repeat(depth), close.repeat(depth));
    let programs = |depth: usize| {
        [
            format!("#if {}\n#endif", nest("(", ")", depth)),
            format!("#if {}\n#endif", nest("1 ? 1 : ", "", depth)),
            format!("#if {}\n#endif", nest("!", "", depth)),
            format!("#define F(x) x\nconstant int n = {};", nest("F(", ")", depth)),
            nest("#ifdef X\n", "\n#endif", depth),
        ]
    };
    for (depth, wanted) in [(NESTING - 10, None), (50_000, Some("limit"))] {
        for main in programs(depth) {
            let found = errors(&Memory::of([("main.cl", &main)]).flatten(), &[]);
            assert_eq!(found.first().map(|error| error.code.name), wanted, "{}", &main[..40]);
        }
    }
}

#[test]
fn macros_that_double_reach_a_limit() {
    for body in ["x x", "x##x", "#x #x"] {
        let calls = format!("{}a{}", "T(".repeat(60), ")".repeat(60));
        let main = format!("#define D(x) {body}\n#define T(x) D(x)\n{calls}");
        let found = errors(&Memory::of([("main.cl", main)]).flatten(), &[]);
        assert_eq!(found.iter().map(|error| error.code.name).collect::<Vec<_>>(), ["limit"], "{body}");
    }
}

#[test]
fn the_search_for_has_include_has_an_allowance_of_its_own() {
    // Only a host that defines `DEEP` makes the condition expand without end.
    let doubling: String = (0..40).map(|n| format!("#define A{} A{n} A{n}\n", n + 1)).collect();
    let flattened = |last: &str| {
        let main = format!(
            "#define A0 {last}\n{doubling}#ifdef DEEP\n#define TEST A40\n#endif\n#if TEST\n#endif\n\
             #define NAME \"a.h\"\n#include NAME\n"
        );
        Memory::of([("main.cl", &*main), ("a.h", "word\n")]).flatten()
    };
    let pasting = flattened("a ## b");
    assert_eq!((pasting.diagnostics.len(), pasting.text.matches("word").count()), (0, 1));
    let asking = flattened("a ## b __has_include");
    assert!(asking.diagnostics[0].message.contains("which files it asks about"), "{:?}", asking.diagnostics);
}
