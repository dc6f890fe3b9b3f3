//! Whether the tokens of a declaration could be others in another configuration.
//!
//! They could if an open macro made some of them, or if a conditional begins or ends among them. A declaration that
//! lies wholly inside a conditional may be absent elsewhere, but cannot differ unless a skipped branch has its name.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use super::Program;
use crate::preprocess::{Culprits, Decider, MacroConstant, OpenMacro, RegionKind};
use crate::symbol::Symbol;
use crate::token::{ExpansionId, TokenId, TokenRange};

/// Headers that are shared with other languages test these. No compiler of OpenCL C defines one.
const OTHER_LANGUAGES: [&str; 7] =
    ["__CUDA", "__NVCC", "__HIP", "__METAL", "__SYCL", "__cplusplus", "__OPENCL_CPP_VERSION__"];

/// What to make of a macro that the text tests, that nothing defines, and that the user has not declared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Undeclared {
    /// The checker's view.
    StaysUndefined,
    MayBeDefined,
}

pub struct Openness<'a> {
    program: Program<'a>,
    pub culprits: Culprits,
    expansions: Cover,
    packings: Cover,
    conditionals: Cover,
    /// The conditionals that have skipped a branch.
    alternatives: Cover,
    /// Where tokens may be added or removed, each as the token after it, in order.
    seams: Vec<Seam>,
    /// Whether a skipped branch has `reqd_work_group_size`.
    pub skips_a_required_size: bool,
    skipped_words: OnceCell<HashMap<&'a str, Symbol>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Seam {
    before: TokenId,
    culprit: Symbol,
    /// Otherwise a macro has expanded to nothing.
    is_conditional: bool,
}

impl<'a> Openness<'a> {
    pub fn new(program: Program<'a>, undeclared: Undeclared) -> Self {
        let source = program.source;
        let (guards, defaults): (Vec<_>, Vec<_>) = source.constants.iter().partition(|it| is_guard(program, it));
        let [guards, defaults] =
            [guards, defaults].map(|macros| macros.iter().map(|it| it.name).collect::<HashSet<_>>());
        let culprits = source.culprits(|OpenMacro { decider, name }| match decider {
            Decider::Host => true,
            _ if OTHER_LANGUAGES.iter().any(|prefix| source.symbols.text(name).starts_with(prefix)) => false,
            Decider::Device => true,
            Decider::Nobody if undeclared == Undeclared::MayBeDefined => !guards.contains(&name),
            Decider::Nobody => defaults.contains(&name),
        });
        let regions: Vec<_> = source.open_regions.iter().filter_map(|it| Some((it, culprits.of(it.cause)?))).collect();
        let cover = |wanted: fn(RegionKind) -> bool| {
            Cover::new(
                regions.iter().filter(|(it, _)| wanted(it.kind)).map(|&(it, culprit)| (it.start, it.end, culprit)),
            )
        };
        let mut seams = Vec::new();
        for &(region, culprit) in &regions {
            let is_conditional = matches!(region.kind, RegionKind::Conditional { .. });
            if is_conditional || (region.kind == RegionKind::Expansion && region.start == region.end) {
                seams.extend([region.start, region.end].map(|before| Seam { before, culprit, is_conditional }));
            }
        }
        seams.sort_unstable();
        let skips_a_required_size = skipped(program, &culprits).any(|(text, _)| text.contains("reqd_work_group_size"));
        Self {
            program,
            expansions: cover(|kind| kind == RegionKind::Expansion),
            packings: cover(|kind| kind == RegionKind::Packing),
            conditionals: cover(|kind| matches!(kind, RegionKind::Conditional { .. })),
            alternatives: cover(|kind| kind == RegionKind::Conditional { skips: true }),
            skips_a_required_size,
            culprits,
            seams,
            skipped_words: OnceCell::new(),
        }
    }

    /// The open macro that decides `token`.
    pub fn of_token(&self, token: TokenId) -> Option<Symbol> {
        let source = self.program.source;
        let expansion = &source.expansions[source.token(token).span.expansion.0 as usize];
        self.culprits.of(expansion.cause).or_else(|| self.expansions.at(token))
    }

    /// The open macro that decides how a record that begins at `token` is packed.
    pub fn of_packing(&self, token: TokenId) -> Option<Symbol> {
        self.packings.at(token)
    }

    /// An open macro that may add or remove tokens between the first and the last of `range`.
    pub fn of_seams(&self, range: TokenRange) -> Option<Symbol> {
        self.seams_in(range).next().map(|seam| seam.culprit)
    }

    /// An open macro that may add or remove tokens just before `token`.
    pub fn of_seam_before(&self, token: TokenId) -> Option<Symbol> {
        let seam = self.seams.get(self.seams.partition_point(|seam| seam.before < token))?;
        (seam.before == token).then_some(seam.culprit)
    }

    /// An open macro of a conditional that begins or ends between the first and the last of `range`.
    pub fn of_conditionals(&self, range: TokenRange) -> Option<Symbol> {
        self.seams_in(range).find(|seam| seam.is_conditional).map(|seam| seam.culprit)
    }

    fn seams_in(&self, range: TokenRange) -> impl Iterator<Item = &Seam> {
        let first = self.seams.partition_point(|seam| seam.before <= range.first);
        self.seams[first..].iter().take_while(move |seam| seam.before <= range.last)
    }

    /// An open macro that may give `name` another declaration in place of this one.
    pub fn of_rivals(&self, name: TokenId) -> Option<Symbol> {
        self.conditionals.at(name)?;
        // A name that a macro made need not be spelt in the branch that makes it again.
        let is_made = self.program.source.token(name).span.expansion != ExpansionId::NONE;
        self.alternatives.at(name).filter(|_| is_made).or_else(|| self.of_skipped(self.program.source.spelling(name)))
    }

    /// The open macro of a skipped branch that has `word`.
    pub fn of_skipped(&self, word: &str) -> Option<Symbol> {
        let collect = || {
            let mut words = HashMap::new();
            for (text, culprit) in skipped(self.program, &self.culprits) {
                let split = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric() && c != '_' && c != '$');
                words.extend(split.filter(|word| !word.is_empty()).map(|word| (word, culprit)));
            }
            words
        };
        self.skipped_words.get_or_init(collect).get(word).copied()
    }
}

/// The text of each skipped branch that one of the `culprits` decides.
fn skipped<'a>(program: Program<'a>, culprits: &Culprits) -> impl Iterator<Item = (&'a str, Symbol)> {
    program.source.skipped.iter().filter_map(move |it| Some((&program.text[it.bytes.clone()], culprits.of(it.cause)?)))
}

/// Whether a macro that was tested before it was defined guards a header, and is no default for the host to override.
fn is_guard(program: Program<'_>, definition: &MacroConstant) -> bool {
    match definition.tokens[..] {
        [] => true,
        [one] if one.spelling(&program.source.symbols) == "1" => {
            let mut lines = program.text[definition.span.end as usize..].lines().skip(1).map(str::trim_start);
            let next = lines.find(|line| !line.is_empty()).and_then(|line| line.strip_prefix('#'));
            !next.is_some_and(|directive| {
                ["endif", "else", "elif"].iter().any(|end| directive.trim_start().starts_with(end))
            })
        }
        _ => false,
    }
}

/// Disjoint runs of tokens in order, each with the token after it and an open macro.
struct Cover(Vec<(TokenId, TokenId, Symbol)>);

impl Cover {
    fn new(runs: impl Iterator<Item = (TokenId, TokenId, Symbol)>) -> Self {
        let mut runs: Vec<_> = runs.collect();
        runs.sort_unstable();
        let mut covered = TokenId(0);
        runs.retain_mut(|(start, end, _)| {
            (*start, covered) = (covered.max(*start), covered.max(*end));
            start < end
        });
        Self(runs)
    }

    fn at(&self, token: TokenId) -> Option<Symbol> {
        let &(start, _, culprit) = self.0.get(self.0.partition_point(|&(_, end, _)| end <= token))?;
        (start <= token).then_some(culprit)
    }
}
