//! Random include graphs keep their tokens under random defines, with clang as the judge.

use cl_build_frontend::flatten::flatten;
use cl_build_testing::{Random, clang};

use crate::support::{Disk, clang_tokens, input, our_tokens, seeds};

const HEADERS: usize = 6;
const MACROS: [&str; 4] = ["A", "B", "C", "D"];

struct Author {
    random: Random,
    /// Which headers stop a cycle, and so may be included from anywhere.
    is_guarded: Vec<bool>,
    /// The guards that the text may undefine. A cycle does not pass through their files.
    undefinable: usize,
    words: usize,
}

impl Author {
    fn condition(&mut self) -> String {
        let (a, b) = (*self.random.pick(&MACROS), *self.random.pick(&MACROS));
        let header = self.random.below(HEADERS + 1);
        match self.random.below(10) {
            0 | 1 => format!("def {a}"),
            2 => format!("ndef {a}"),
            3 => format!(" defined({a}) && !defined {b}"),
            4 => format!(" {a} > 1 || {b} == 1"),
            5 => format!(" {} && {a}", self.random.below(2)),
            6 => format!("ndef GUARD{header}"),
            7 => format!(" __has_include(\"h{header}.h\") && {a}"),
            8 => format!(" HAS(\"h{header}.h\")"),
            _ => format!(" {}", self.random.below(2)),
        }
    }

    /// A header that the file `own` may include without a risk of an endless cycle.
    fn header(&mut self, own: usize) -> Option<String> {
        let other = self.random.below(HEADERS);
        let spelling = self.random.pick(&["", "./", "sub/../"]);
        (other < own || (self.is_guarded[other] && other != self.undefinable))
            .then(|| format!("\"{spelling}h{other}.h\""))
    }

    fn lines(&mut self, own: usize, depth: usize) -> String {
        let mut text = String::new();
        for _ in 0..self.random.below(if depth == 0 { 6 } else { 3 }) + 1 {
            let name = *self.random.pick(&MACROS);
            text += &match (self.random.below(16), self.header(own)) {
                (0..=4, Some(header)) => format!("#include {header}\n"),
                (5, Some(header)) => format!("#undef NEXT{own}\n#define NEXT{own} {header}\n"),
                (6, _) if own == HEADERS => format!("#ifdef NEXT{own}\n#include NEXT{own}\n#endif\n"),
                (7, _) => format!("#undef {name}\n#define {name} {}\n", self.random.below(3)),
                (8, _) => format!("#undef {name}\n"),
                (9, _) if own == HEADERS => format!("#undef GUARD{}\n", self.undefinable),
                (10, _) => format!("#pragma {}_macro(\"{name}\")\n", self.random.pick(&["push", "pop"])),
                (11..=13, _) if depth < 2 => self.conditional(own, depth + 1),
                _ => {
                    self.words += 1;
                    format!("w{} {name} /* a\n */ __LINE__\n", self.words)
                }
            };
        }
        text
    }

    fn conditional(&mut self, own: usize, depth: usize) -> String {
        let mut text = format!("#if{}\n{}", self.condition(), self.lines(own, depth));
        if self.random.one_in(3) {
            text += &format!("#elif{}\n{}", self.condition(), self.lines(own, depth));
        }
        if self.random.one_in(2) {
            text += &format!("#else\n{}", self.lines(own, depth));
        }
        text + "#endif\n"
    }

    fn header_text(&mut self, own: usize) -> String {
        let body = self.lines(own, 0);
        match (self.is_guarded[own], self.random.below(3)) {
            (true, 0) => format!("#pragma once\n{body}"),
            (true, _) => format!("// h{own}\n#ifndef GUARD{own}\n#define GUARD{own}\n{body}#endif"),
            (false, 0) => format!("#if{}\n#pragma once\n#endif\n{body}", self.condition()),
            (false, _) => body,
        }
    }
}

#[test]
fn random_include_graphs_keep_their_tokens() {
    const HAS: &str = "#ifdef D\n#define HAS(name) !__has_include(name)\n#else\n#define HAS __has_include\n#endif\n";
    let seeds = seeds(60);
    for seed in 0..seeds {
        let mut random = Random::new(seed);
        let is_guarded = (0..HEADERS).map(|_| !random.one_in(3)).collect();
        let mut author = Author { undefinable: random.below(HEADERS), random, is_guarded, words: 0 };
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        std::fs::create_dir(root.join("sub")).unwrap();
        for header in 0..HEADERS {
            std::fs::write(root.join(format!("h{header}.h")), author.header_text(header)).unwrap();
        }
        let main: String = (0..4).map(|_| author.lines(HEADERS, 0)).collect();
        std::fs::write(root.join("main.cl"), format!("{HAS}{main}")).unwrap();

        let program = flatten(&input(&root), &Disk);
        assert_eq!(program.diagnostics, [], "seed {seed}");
        for _ in 0..2 {
            let values = MACROS.map(|name| (name, author.random.below(5)));
            let defines: Vec<String> =
                values.iter().filter(|pair| pair.1 < 3).map(|(n, v)| format!("{n}={v}")).collect();
            let defines: Vec<&str> = defines.iter().map(String::as_str).collect();
            let (Some(mut original), Some(alone)) = (clang(15, "CL1.2"), clang(15, "CL1.2")) else { return };
            original.arg(root.join("main.cl"));
            let wanted = clang_tokens(original, None, &defines);
            assert!(wanted.is_some(), "seed {seed} makes an invalid program");
            assert_eq!(clang_tokens(alone, Some(&program.text), &defines), wanted, "seed {seed} with {defines:?}");
            assert_eq!(our_tokens(&program.text, &defines), wanted, "seed {seed} with {defines:?}");
        }
    }
}
