//! Lint levels, from the command line and from comments.

use cl_build_testing::Folder;

use crate::cl_build;

/// A line that a lint of the default group warns of, and that lint.
const WARNED: &str = "#warning look";
const LINT: &str = "warning-directive";

/// The line and level of each diagnostic, such as `2:warning`.
fn levels(source: &str, options: &str) -> String {
    let folder = Folder::new();
    let spelt = |text: &str| text.replace("WARNED", WARNED).replace("LINT", LINT);
    folder.write("main.cl", spelt(source)).write("header.h", WARNED);
    let ran = cl_build(&folder.path(""), &format!("check main.cl --message-format short {}", spelt(options)));
    let line_and_level = |line: &str| {
        let fields: Vec<_> = line.split([':', '[']).collect();
        format!("{}:{}", fields[1], fields[3].trim())
    };
    assert_eq!(ran.code, Some(ran.stderr.contains("error[").into()), "{}", ran.stderr);
    ran.stderr.lines().map(line_and_level).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_last_option_that_covers_a_lint_wins() {
    for (options, expected) in [
        ("", "1:warning"),
        ("-A LINT", ""),
        ("-A default", ""),
        ("-A portability", "1:warning"),
        ("--deny LINT", "1:error"),
        ("--deny all -W LINT", "1:warning"),
        ("-W LINT -A all", ""),
    ] {
        assert_eq!(levels("WARNED\n", options), expected, "{options}");
    }
}

#[test]
fn a_comment_governs_its_line_the_next_or_the_file() {
    for (source, options, expected) in [
        ("WARNED // cl-build: allow(LINT)\nWARNED\n", "", "2:warning"),
        ("// cl-build: allow(LINT) for a reason\nWARNED\nWARNED\n", "--deny all", "3:error"),
        ("/* cl-build: deny(portability, LINT) */\r\nWARNED\r\n", "-A all", "2:error"),
        ("// cl-build: allow(LINT)\n// cl-build: allow(portability)\nWARNED\n", "", ""),
        ("WARNED\n// cl-build: allow-file(all)\nWARNED // cl-build: warn(LINT)\n", "", "3:warning"),
        ("\n// cl-build: allow-file(LINT)\nWARNED\n#include \"header.h\"\n", "", "1:warning"),
        ("// cl-build: allow(all)\n#error errors have no level\n", "-A all", "2:error"),
        ("// cl-build: allow(no-such-lint)\nWARNED\n", "", "1:warning 2:warning"),
        ("// cl-build: allow LINT\n", "", "1:warning"),
        ("// Made for cl-build: a tool.\n// cl-build: the tool that checks this.\n", "", ""),
    ] {
        assert_eq!(levels(source, options), expected, "{source}");
    }
}
