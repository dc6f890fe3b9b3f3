//! Macros such as `RESTRICT`, which differ between devices and still mean nothing to a host.
//!
//! A qualifier after a `*` is the pointer's own, and changes neither what is passed nor what it points to. A macro may
//! stand there if each of its definitions, in whichever branch of the text, has nothing but such qualifiers.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::Program;
use crate::ast::TypeName;
use crate::token::{TokenId, TokenKind, TokenRange};

const QUALIFIERS: [&str; 5] = ["restrict", "__restrict", "__restrict__", "const", "volatile"];
/// The most definitions that are read for one parameter. It also ends a cycle of macros.
const MOST_DEFINITIONS: usize = 64;

pub struct Qualifiers<'a> {
    program: Program<'a>,
    /// By a macro's name, the rest of the line of each `#define`.
    definitions: OnceCell<HashMap<&'a str, Vec<&'a str>>>,
}

impl<'a> Qualifiers<'a> {
    pub fn new(program: Program<'a>) -> Self {
        Self { program, definitions: OnceCell::new() }
    }

    /// The tokens of `parameter` up to its last `*`, if only qualifiers can stand between that and its name.
    pub fn without_own(&self, parameter: &TypeName) -> Option<TokenRange> {
        let Program { text, source, tree, .. } = self.program;
        let name = tree[parameter.declarator].name.filter(|&name| name == parameter.range.last)?;
        let star =
            (parameter.range.first.0..name.0).map(TokenId).rfind(|&it| source.token(it).kind == TokenKind::Star)?;
        let (before, after) = (source.token(star).span, source.token(name).span);
        let is_one_piece = before.expansion == after.expansion && before.is_written() && after.is_written();
        let between = text.get(before.end as usize..after.start as usize).filter(|_| is_one_piece)?;
        self.only_qualify(between).then_some(TokenRange { last: star, ..parameter.range })
    }

    fn only_qualify(&self, text: &'a str) -> bool {
        let (mut waiting, mut read) = (vec![text], 0);
        while let Some(text) = waiting.pop() {
            for word in text.split_whitespace().filter(|word| !QUALIFIERS.contains(word)) {
                match self.definitions.get_or_init(|| definitions(self.program.text)).get(word) {
                    Some(bodies) if read + bodies.len() <= MOST_DEFINITIONS => {
                        read += bodies.len();
                        waiting.extend(bodies);
                    }
                    _ => return false,
                }
            }
        }
        true
    }
}

/// Parameters, a continued line and a comment within a body all stay in it, and so pass for no qualifier.
fn definitions(text: &str) -> HashMap<&str, Vec<&str>> {
    let mut definitions = HashMap::<_, Vec<_>>::new();
    for line in text.lines() {
        let Some((_, rest)) = line.split_once("define").filter(|(before, _)| before.contains('#')) else { continue };
        let rest = rest.trim();
        let code = match (rest.find("//"), rest.find("/*")) {
            (Some(comment), None) => &rest[..comment],
            (_, Some(comment)) if rest.find("*/") == Some(rest.len() - 2) => &rest[..comment],
            _ => rest,
        };
        let (name, body) = code.split_at(code.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(code.len()));
        definitions.entry(name).or_default().push(body);
    }
    definitions
}
