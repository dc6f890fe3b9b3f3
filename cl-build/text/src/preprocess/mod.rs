//! The C99 preprocessor, for a flattened text in one configuration.
//!
//! A `Reader` takes tokens from the lexer and obeys directives; an `Expander` replaces macros. Where C leaves a choice
//! or compilers extend it, the result is clang's. Every token keeps where it was written and which macro made it, and
//! what depends on a macro that the device or the host decides is recorded on the way.

pub(crate) mod branches;
pub mod codes;
mod computed;
pub(crate) mod condition;
mod dependence;
pub mod directive;
pub(crate) mod expand;
pub(crate) mod lines;
mod output;
mod packing;
pub mod pragma;
mod reader;
pub mod sampled;
pub(crate) mod stray;
pub(crate) mod table;

use std::collections::HashMap;

pub use crate::lex::Stretches;
pub use dependence::{Cause, Decider, OpenByCause, OpenMacro, OpenRegion, RegionKind, SkippedBranch};
pub use output::*;

use crate::diagnostic::{Finding, Level};
use crate::limits;
use crate::symbol::Symbol;
use crate::target::Target;
use expand::{Expander, Macro};
use reader::Reader;
use table::Table;

/// How the macros that cl-build adds to a text begin. No driver and no host defines one.
pub const OWN_MACRO_PREFIX: &str = "__cl_build_";

/// Tokens that may be made to expand one [`MacroConstant`]. A macro that needs more is no constant worth having.
const CONSTANT_TOKENS: usize = 10_000;

/// What a caller may ask of the preprocessor, or lend it.
#[derive(Clone, Copy, Default)]
pub struct Extras<'a> {
    /// Whether to fill [`Preprocessed::constants`].
    pub wants_constants: bool,
    /// What has been lexed for other programs and configurations.
    pub stretches: Option<&'a Stretches>,
}

pub fn preprocess(text: &str, target: &Target, findings: &mut Vec<Finding>) -> Preprocessed {
    preprocess_with(text, target, Extras::default(), findings)
}

pub fn preprocess_with(text: &str, target: &Target, extras: Extras, findings: &mut Vec<Finding>) -> Preprocessed {
    let Extras { wants_constants, stretches } = extras;
    let read = |unclosed_call| {
        let mut expander = Expander::new();
        expander.wrong_calls.unclosed = unclosed_call;
        let mut reader = Reader::new(text, Table::new(&mut expander, target), stretches);
        reader.run(&mut expander);
        (reader, expander)
    };
    let (mut reader, mut expander) = read(None);
    if expander.wrong_calls.unclosed.is_some() && !expander.stopped {
        (reader, expander) = read(expander.wrong_calls.unclosed);
    }

    // The parser can step over a bad token or a wrong call. After any other error, tokens are missing.
    let harmless = [codes::STRAY_CHARACTER, codes::UNCLOSED_LITERAL];
    let derails = |finding: &&Finding| finding.level == Level::Error && !harmless.contains(&finding.code);
    let abandoned =
        expander.stopped || expander.findings.iter().filter(derails).count() > expander.wrong_calls.recovered;
    // What follows an `#error` lacks whatever that asks for, so further errors there would only be its echoes.
    let mut is_refused = false;
    expander.findings.retain(|finding| {
        is_refused |= finding.code == codes::ERROR_DIRECTIVE;
        !is_refused || finding.code == codes::ERROR_DIRECTIVE
    });
    findings.append(&mut expander.findings);
    let reads = reader.table.reads(&expander);
    let expanded_in_text = expander.expansions.len();
    let constants = if wants_constants && !abandoned { constants(&mut reader, &mut expander) } else { Vec::new() };
    let causes_at_end = if wants_constants { causes_at_end(&reader) } else { HashMap::new() };
    Preprocessed {
        tokens: reader.output,
        symbols: expander.symbols,
        expansions: expander.expansions,
        pragmas: reader.pragmas,
        reads,
        abandoned,
        open_regions: reader.open_regions,
        skipped: reader.skipped,
        untaken: reader.untaken,
        definitions: reader.definitions.into_iter().map(|(_, name)| name).collect(),
        constants,
        variadic_macros: reader.variadic_macros,
        invisible_characters: reader.lexer.invisible,
        remarks: reader.lexer.remarks,
        unmodelled_layout: reader.packing.unmodelled,
        sampled: expander.sampled,
        expanded_in_text,
        respelt: expander.respelt,
        causes: expander.causes,
        causes_at_end,
        macro_names: reader.table.names,
    }
}

/// The names in the output that may be macros in another configuration, once the whole text has been read.
fn causes_at_end(reader: &Reader) -> HashMap<Symbol, Cause> {
    let (mut causes, mut tokens) = (HashMap::new(), reader.output.as_slice());
    while let [token, rest @ ..] = tokens {
        if let cause @ Cause(1..) = reader.table.bindings.get(token.symbol).meaning.cause {
            causes.insert(token.symbol, cause);
        }
        tokens = rest;
    }
    causes
}

/// Expands the object-like macros that the text leaves defined, but for those whose value depends on where they are used.
fn constants(reader: &mut Reader, expander: &mut Expander) -> Vec<MacroConstant> {
    let mut constants = Vec::new();
    let mut allowance = limits::EXPANDED_TOKENS;
    for (id, name) in reader.definitions.clone() {
        let is_current = reader.table.bindings.get(name.symbol).meaning.definition == Some(id);
        if is_current && matches!(expander.get(id), Macro::Defined(definition) if definition.parameters.is_none()) {
            let granted = allowance.min(CONSTANT_TOKENS);
            (expander.allowance, reader.has_counted) = (granted, false);
            let (tokens, cause) = reader.tracing(expander, |reader, expander| expander.expand_all(reader, &[name]));
            allowance -= if expander.stopped { granted } else { granted - expander.allowance };
            if expander.findings.is_empty() && !reader.has_counted {
                constants.push(MacroConstant { name: name.symbol, span: name.span, tokens, cause });
            }
            expander.findings.clear();
            expander.stopped = false;
        }
    }
    constants
}
