//! Each mistake gives one error, at the text that holds it, and clang refuses it too.

use cl_build_testing::clang;

use crate::support::{clang_tokens, preprocessed};

/// A text, the code of its error, and the text that the error is at.
const MISTAKES: &[(&str, &str, &str)] = &[
    ("#error it's bad", "error-directive", "#error it's bad"),
    ("#error no F\n#if F(1)\n#endif", "error-directive", "#error no F"),
    ("#defien A", "invalid-directive", "#defien"),
    ("#line x", "invalid-directive", "#line"),
    ("_Pragma(x)", "invalid-directive", "_Pragma"),
    ("#if 1\n#else\n#elif 1\n#endif", "unbalanced-conditional", "#elif"),
    ("#if 0\n", "unbalanced-conditional", "#if"),
    ("#if 1.0\n#endif", "invalid-condition", "1.0"),
    ("#if A = 1\n#endif", "invalid-condition", "="),
    ("#if 1 % 0\n#endif", "invalid-condition", "%"),
    ("#if sizeof(int)\n#endif", "invalid-condition", "sizeof"),
    ("#if defined(1)\n#endif", "invalid-condition", "1"),
    ("#ifdef 1\n#endif", "macro-name", "1"),
    ("#define defined", "macro-name", "defined"),
    ("#define F(a, a)", "invalid-macro", "a"),
    ("#define F(a) #b", "invalid-macro", "#"),
    ("#define F(..., a)", "invalid-macro", ","),
    ("#define A a ##", "invalid-macro", "##"),
    ("#define F(a, b)\nF(1)", "macro-arguments", "F"),
    ("#define F()\nF(1)", "macro-arguments", "F"),
    ("#define F(a)\nF(1", "macro-arguments", "F"),
    ("#define F(a) a ## /\nF(/)", "invalid-paste", "a ## /"),
    ("a /* b", "unclosed-comment", "/*"),
];

#[test]
fn each_mistake_gives_one_error_at_its_place() {
    for &(text, code, at) in MISTAKES {
        let findings = preprocessed(text, &[]).1;
        let found: Vec<_> =
            findings.iter().map(|f| (f.code.name, &text[f.span.start as usize..f.span.end as usize])).collect();
        assert_eq!(found, [(code, at)], "{text}");
    }
}

#[test]
fn clang_refuses_each_mistake() {
    for (text, ..) in MISTAKES {
        let Some(clang) = clang(19, "CL1.2") else { return };
        assert_eq!(clang_tokens(clang, Some(text), &[]), None, "{text}");
    }
}

#[test]
fn a_stray_character_is_named_once_it_reaches_the_program() {
    let causes =
        [("“a”", "smart"), ("a\u{200b}b", "U+200B"), ("'\u{fffd}'", "not UTF-8"), ("\"a", "closing"), ("@", "`@`")];
    for (text, cause) in causes {
        let findings = preprocessed(text, &[]).1;
        assert!(findings.len() == 1 && findings[0].message.contains(cause), "{findings:?}");
        assert!(preprocessed(&format!("#define UNUSED {text}\n#if 0\n{text}\n#endif"), &[]).1.is_empty());
    }
}

#[test]
fn warnings_without_end_do_not_stop_the_program() {
    let (source, findings) = preprocessed(&("#warning w\n".repeat(1000) + "#define A 1\n#define A 2\nA"), &[]);
    assert!(!source.abandoned && findings.len() < 200);
    assert_eq!(source.tokens[0].spelling(&source.symbols), "2");
}
