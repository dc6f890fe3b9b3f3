//! Our tokens are clang's, for chosen texts and for random macros.

use cl_build_testing::{Random, clang};

use crate::support::{clang_tokens, our_tokens, seeds};

const TEXTS: &[&str] = &[
    "#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)\n#define o o p\n#define p o\no p f\n(1) f\n#define q\n(2)",
    "#define S(...) #__VA_ARGS__\n#define T(x) S(x)\n#define E\nS( a  \"b\\n\" '\"' <: , c\n d) T(a E+E b(E)) S()",
    "#define C(a,b,c) a##b##c\nC(1,,3) C(,,) C(,+,=) C(<,<,=) C(x y,z,1 2) C(1e,+,5) C(.,5,f)\n#define H # ## #\n; H",
    "#define P(f, a...) p(f, ## a)\n#define Q(...) q(0, ## __VA_ARGS__)\nP(1) P(1,) P(1,2,P(3)) Q() Q(1)",
    "#define E\n#define O(a,...) a##__VA_OPT__(x a) #__VA_OPT__(a, b) __VA_OPT__()##z\nO(1) O(1,E) O(1,2)",
    "#define L __LINE__\n#define F(x) x L\nF(\nL\n)\n#line 20 \"a.cl\"\nL __FILE__\n# 7 \"c/b.cl\" 1\nL __FILE__ __FILE_NAME__",
    "#define T(a,b) b a b\nT(__COUNTER__,__COUNTER__) __COUNTER__",
    "#define F(x) [x]\nF(a\n#ifdef F\nb\n#else\nc\n#endif\n)",
    "#define A 1\n_Pragma(\"push_macro(\\\"A\\\")\")\n#undef A\nA\n#pragma pop_macro(\"A\")\nA",
    "%:define D(a) a %:%: a <% %>\nD(x)\n??=define T ??( ??/\n ??)\nT a??!??!b",
    "a\\\nb +\\\n+ /\\\n* c *\\\n/ \"d\\\ne\" 1.\\\n5 // f \\\n g\nh \\  \n i $j a+++b 1..2 .. 0xe+1",
    "#define caf\\u00e9 1\ncafé a\u{a0}b",
    "#if 0\nit's \"\n/*\n#else */\n#bogus\n#elifdef X\n#elifndef X\nyes\n#elif 1/0\n#endif",
    "#if 0xffffffffffffffff > -1 && (1 << 100) > 0 && -1 > 0u && '\\377' < 0 && 'ab' == 24930 && true\nyes\n#endif",
    "#if (1 ? -1 : 0u) > 0 && (0 && 1/0) == 0 && (1, 2) == 2 && -7 / 2 == -3 && -8 >> 1 == -4 && 010 == 8\nyes\n#endif",
    "#warning it's in lib/*.h\nyes /* */",
    "#define D defined(X) || defined D\n#if D\nyes\n#endif",
    "#if __has_attribute(__packed__) && __has_builtin(__builtin_expect) && !__has_feature(x) && defined __has_include\ny\n#endif",
];

fn agree(text: &str) -> Option<bool> {
    let wanted = clang_tokens(clang(15, "CL1.2")?, Some(text), &[]);
    assert_eq!(our_tokens(text, &[]), wanted, "\n{text}");
    Some(wanted.is_some())
}

#[test]
fn chosen_texts_give_clangs_tokens() {
    for text in TEXTS {
        assert_ne!(agree(text), Some(false), "clang refuses\n{text}");
    }
}

/// Tokens with balanced parentheses, in which macros are called with the right number of arguments or not at all.
fn phrase(random: &mut Random, words: &[&str], depth: usize) -> String {
    let mut text = String::new();
    for _ in 0..random.below(4) {
        text += &match random.below(8) {
            0 | 1 if depth < 2 => format!("{}({})", random.pick(&["F", "V", ""]), phrase(random, words, depth + 1)),
            2 if depth < 2 => format!("G({},{})", phrase(random, words, depth + 1), phrase(random, words, depth + 1)),
            _ => format!("{}{}", random.pick(words), random.pick(&[" ", " ", "+", "- "])),
        };
    }
    text
}

#[test]
fn random_macros_give_clangs_tokens() {
    let seeds = seeds(150);
    let mut valid = 0;
    for seed in 0..seeds {
        let random = &mut Random::new(seed);
        let common = ["A", "B", "F", "V", "n", "A##B"];
        let mut body = |own: &[&str]| phrase(random, &[&common, own].concat(), 0);
        let text = [
            format!("#define A {}", body(&[])),
            format!("#define B {}", body(&[])),
            format!("#define AB {}", body(&[])),
            format!("#define F(x) {}", body(&["x", "x", "x", "#x"])),
            format!("#define G(x,y) {}", body(&["x", "y", "x", "y", "#y", "x##y"])),
            format!("#define V(...) {}", body(&["__VA_ARGS__", "__VA_ARGS__", "#__VA_ARGS__", "__VA_OPT__(B n)"])),
            (0..5).map(|_| phrase(random, &common[..5], 0) + ";\n").collect(),
        ];
        let Some(is_valid) = agree(&text.join("\n")) else { return };
        valid += u64::from(is_valid);
    }
    assert!(valid * 2 > seeds, "only {valid} of the texts are valid");
}
