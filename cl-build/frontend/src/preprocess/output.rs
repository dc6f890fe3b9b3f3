//! What the preprocessor hands on.

use crate::symbol::{Symbol, Symbols};
use crate::token::{ExpansionId, Span, Token, TokenId, TokenRange};

/// A program's tokens in one configuration, and how they came to be.
#[derive(Debug, Default)]
pub struct Preprocessed {
    /// Ends with one `End` token. Pragmas are not among them.
    pub tokens: Vec<Token>,
    pub symbols: Symbols,
    /// By [`ExpansionId`]. The first entry stands for [`ExpansionId::NONE`].
    pub expansions: Vec<Expansion>,
    /// In order.
    pub pragmas: Vec<Pragma>,
    pub reads: Vec<MacroRead>,
    /// Whether an error left the tokens so unlike what was meant that parsing them would only add noise.
    pub abandoned: bool,
}

/// One use of a macro.
#[derive(Clone, Copy, Debug)]
pub struct Expansion {
    pub name: Symbol,
    /// The macro's name where it was invoked.
    pub call: Span,
}

/// A `#pragma` or `_Pragma` that bears on checking.
#[derive(Clone, Copy, Debug)]
pub struct Pragma {
    pub kind: PragmaKind,
    pub span: Span,
    /// The first token after it.
    pub next: TokenId,
}

#[derive(Clone, Copy, Debug)]
pub enum PragmaKind {
    /// `OPENCL EXTENSION name : enable` or `disable`. The name may be `all`.
    Extension { name: Symbol, enable: bool },
    /// `pack`, with its stack applied: the greatest alignment of a member from here on.
    Pack(Option<u32>),
    /// `unroll` or `nounroll`, which a loop must follow.
    Unroll,
}

/// A macro that the program tests or expands while the device or the host decides it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MacroRead {
    pub name: String,
    /// Its body in this configuration, or `None` if it is not defined.
    pub value: Option<String>,
}

impl Preprocessed {
    pub fn token(&self, id: TokenId) -> Token {
        self.tokens[id.0 as usize]
    }

    pub fn spelling(&self, id: TokenId) -> &str {
        let token = self.token(id);
        token.kind.punctuator().unwrap_or_else(|| self.symbols.text(token.symbol))
    }

    /// Where the user wrote `span`, or invoked the outermost macro that holds it.
    pub fn outermost(&self, mut span: Span) -> Span {
        while span.expansion != ExpansionId::NONE {
            span = self.expansions[span.expansion.0 as usize].call;
        }
        span
    }

    /// The text of a range of tokens; only its first token's if the range is not written in one piece.
    pub fn span(&self, range: impl Into<TokenRange>) -> Span {
        let range = range.into();
        let (first, last) = (self.token(range.first).span, self.token(range.last).span);
        [(first, last), (self.outermost(first), self.outermost(last))]
            .into_iter()
            .find(|(first, last)| first.expansion == last.expansion && first.end <= last.start)
            .map_or(first, |(first, last)| Span { end: last.end, ..first })
    }

    /// Whether the program defines a macro of this name, or did at some point: the names of all such macros.
    pub fn macro_names(&self) -> impl Iterator<Item = Symbol> {
        self.expansions.iter().skip(1).map(|expansion| expansion.name)
    }
}
