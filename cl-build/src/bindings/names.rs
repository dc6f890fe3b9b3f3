//! Rust names for C's.
//!
//! Types are in `CamelCase` and constants in `UPPER_CASE`; fields and arguments keep their spelling. A constant always
//! has a capital and a function's parameter never has one, so no parameter is mistaken for a constant's pattern.

use std::collections::{HashMap, HashSet};

const KEYWORDS: [&str; 48] = [
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn", "else", "enum",
    "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro", "match", "mod", "move",
    "mut", "override", "priv", "pub", "ref", "return", "static", "struct", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];
/// Keywords that even `r#` does not make names.
const NEVER_NAMES: [&str; 5] = ["_", "crate", "self", "Self", "super"];

/// The names that are taken in one namespace.
#[derive(Default)]
pub struct Names {
    taken: HashSet<String>,
    /// The last number that was appended to each name.
    numbers: HashMap<String, u32>,
}

impl Names {
    pub fn reserving<'n>(names: impl IntoIterator<Item = &'n str>) -> Self {
        Self { taken: names.into_iter().map(String::from).collect(), numbers: HashMap::new() }
    }

    pub fn is_free(&self, name: &str) -> bool {
        !self.taken.contains(name) && !NEVER_NAMES.contains(&name)
    }

    /// Takes `wanted`, or if that is gone the first free one of `wanted2`, `wanted3` and so on.
    pub fn claim(&mut self, wanted: &str) -> String {
        let mut name = String::from(wanted);
        while NEVER_NAMES.contains(&name.as_str()) || !self.taken.insert(name.clone()) {
            let number = self.numbers.entry(wanted.into()).or_insert(1);
            *number += 1;
            name = format!("{wanted}{number}");
        }
        if KEYWORDS.binary_search(&name.as_str()).is_ok() { format!("r#{name}") } else { name }
    }

    /// A name for each of `originals`, in the `style`. Those that the style does not change have first claim.
    pub fn claim_all<'n>(
        &mut self,
        originals: impl Iterator<Item = &'n str>,
        style: fn(&str) -> String,
    ) -> Vec<String> {
        let claim_unchanged = |original| {
            let wanted = style(original);
            if wanted == original && self.is_free(original) { Ok(self.claim(original)) } else { Err(wanted) }
        };
        let first_round: Vec<_> = originals.map(claim_unchanged).collect();
        first_round.into_iter().map(|name| name.unwrap_or_else(|wanted| self.claim(&wanted))).collect()
    }
}

/// `name` as it is, as far as Rust allows.
pub fn verbatim(name: &str) -> String {
    let mut plain = String::with_capacity(name.len());
    for character in name.chars() {
        match character {
            'a'..='z' | 'A'..='Z' | '0'..='9' | '_' => plain.push(character),
            _ => plain.push_str(&format!("_u{:x}_", u32::from(character))),
        }
    }
    if NEVER_NAMES.contains(&name) { plain + "_" } else { plain }
}

pub fn lower_case(name: &str) -> String {
    verbatim(&words(name).to_ascii_lowercase())
}

pub fn upper_case(name: &str) -> String {
    let name = words(name).to_ascii_uppercase();
    if name.contains(|c: char| c.is_ascii_uppercase()) { name } else { format!("X{name}") }
}

pub fn camel_case(name: &str) -> String {
    let mut camel = String::with_capacity(name.len());
    for word in words(name).split('_').filter(|word| !word.is_empty()) {
        let is_number = |c: char| c.is_ascii_digit();
        // `sum_1_2` and `sum_12` are different names.
        if word.starts_with(is_number) && camel.ends_with(is_number) {
            camel.push('_');
        }
        camel.push_str(&word[..1].to_ascii_uppercase());
        camel.push_str(&word[1..].to_ascii_lowercase());
    }
    if camel.starts_with(|c: char| c.is_ascii_uppercase()) { camel } else { format!("X{camel}") }
}

/// `name` in ASCII, with an underscore wherever a capital begins a word: `RGBColor2d` gives `RGB_Color2d`.
fn words(name: &str) -> String {
    let plain = verbatim(name).into_bytes();
    let mut words = String::with_capacity(plain.len());
    for (at, &letter) in plain.iter().enumerate() {
        if at > 0 && letter.is_ascii_uppercase() {
            let ends_capitals = plain[at - 1] != b'_' && plain.get(at + 1).is_some_and(u8::is_ascii_lowercase);
            if plain[at - 1].is_ascii_lowercase() || ends_capitals {
                words.push('_');
            }
        }
        words.push(letter.into());
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_style_gives_a_rust_name() {
        for (name, camel, upper, lower) in [
            ("particle_t", "ParticleT", "PARTICLE_T", "particle_t"),
            ("RGBColor2d", "RgbColor2d", "RGB_COLOR2D", "rgb_color2d"),
            ("kBlockSize", "KBlockSize", "K_BLOCK_SIZE", "k_block_size"),
            ("SHA256M_A", "Sha256mA", "SHA256M_A", "sha256m_a"),
            ("sum_1_2", "Sum1_2", "SUM_1_2", "sum_1_2"),
            ("_1", "X1", "X_1", "_1"),
            ("a$", "AU24", "A_U24_", "a_u24_"),
            ("SELF", "Self", "SELF", "self_"),
        ] {
            assert_eq!([camel_case(name), upper_case(name), lower_case(name)], [camel, upper, lower]);
        }
    }

    #[test]
    fn a_name_that_needs_no_change_keeps_its_spelling() {
        assert!(KEYWORDS.is_sorted());
        let fields = Names::default().claim_all(["self", "self_", "type", "_"].into_iter(), verbatim);
        assert_eq!(fields, ["self_2", "self_", "r#type", "__"]);
        let constants = Names::reserving(["PROGRAM"]).claim_all(["pi", "PI", "PROGRAM"].into_iter(), upper_case);
        assert_eq!(constants, ["PI2", "PI", "PROGRAM2"]);
    }
}
