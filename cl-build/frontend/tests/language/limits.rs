//! Long programs pass and deep ones get an error, and neither overflows a stack.

use cl_build_frontend::lang::Version;
use cl_build_frontend::limits::{ERRORS, NESTING};

use crate::errors;

fn kernel(body: &str) -> String {
    format!(
        "struct s {{ struct s *p; }};\nint f(int x) {{ return x; }}\nkernel void k(global int *o) {{ int x = o[0]; {body} }}"
    )
}

/// Programs that nest `depth` times, each in another way.
fn nested(depth: usize) -> Vec<String> {
    let around =
        |before: &str, middle: &str, after: &str| format!("{}{middle}{}", before.repeat(depth), after.repeat(depth));
    let chain = |link: fn(usize) -> String| (0..depth).map(link).collect::<String>();
    vec![
        kernel(&format!("x = {};", around("(", "1", ")"))),
        kernel(&format!("x = {};", around("f(", "1", ")"))),
        kernel(&format!("x = {};", around("min(1, ", "1", ")"))),
        kernel(&format!("x = {};", around("o[", "1", "]"))),
        kernel(&format!("x = {};", around("- ", "x", ""))),
        kernel(&format!("x = {};", around("(int)", "x", ""))),
        kernel(&format!("x = {};", around("sizeof ", "x", ""))),
        kernel(&format!("x = {};", around("x ? 1 : ", "x", ""))),
        kernel(&format!("{};", around("x = ", "1", ""))),
        kernel(&format!("struct s *s; s = {};", around("", "s", "->p"))),
        kernel(&format!("x = {};", around("({int y = ", "1", "; y;})"))),
        kernel(&around("{", "", "}")),
        kernel(&around("if (x) ", ";", "")),
        kernel(&around("for (;;) ", ";", "")),
        kernel(&format!("int {};", around("*", "p", ""))),
        kernel(&format!("int {};", around("(", "p", ")"))),
        kernel(&format!("int {} = {{1}};", around("", "a", "[1]"))),
        kernel(&format!("int a = {};", around("{", "1", "}"))),
        kernel(&format!("{} a;", around("__typeof__(", "int", ")"))),
        kernel(&around("struct {", "int a;", "} a;")),
        format!("typedef int t0; {}", chain(|n| format!("typedef t{n} *t{};", n + 1))),
    ]
}

#[test]
fn nesting_up_to_the_limit_passes() {
    for text in nested(NESTING - 10) {
        let found = errors(&text, Version::V1_2);
        assert!(found.is_empty(), "{}: {}", &text[..200], found[0].message);
    }
}

#[test]
fn nesting_past_the_limit_is_one_error() {
    for text in nested(NESTING + 500) {
        let codes: Vec<_> = errors(&text, Version::V1_2).iter().map(|error| error.code.name).collect();
        assert_eq!(codes, ["limit"], "{}", &text[..200]);
    }
}

#[test]
fn chains_of_any_length_pass() {
    let cases: String = (0..20_000).map(|case| format!("case {case}: ")).collect();
    for body in [
        format!("x = {}1;", "x +\n".repeat(100_000)),
        format!("{}x;", "x++,\n".repeat(100_000)),
        format!("{};", "if (x == 1) x++; else\n".repeat(20_000)),
        format!("switch (x) {{ {cases}; }}"),
    ] {
        assert_eq!(errors(&kernel(&body), Version::V1_2), []);
    }
}

#[test]
fn errors_stop_at_the_limit() {
    for mistake in ["x = o;\n", "x = ;\n"] {
        let found = errors(&kernel(&mistake.repeat(20_000)), Version::V1_2);
        assert!((ERRORS..ERRORS + 2).contains(&found.len()), "{} errors", found.len());
    }
}
