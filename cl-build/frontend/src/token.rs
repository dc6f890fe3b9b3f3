//! Tokens, and where each came from.

use crate::symbol::Symbol;

/// A token. Keywords are names until the parser looks at them.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    /// The spelling of a name, a number, or a literal with its prefix and quotes; without line splices.
    pub symbol: Symbol,
    /// Where the token is written: in a macro's body if it came from one, and at the call if it was an argument.
    pub span: Span,
}

/// A token's index in the preprocessor's output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TokenId(pub u32);

/// The tokens from `first` to `last`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TokenRange {
    pub first: TokenId,
    pub last: TokenId,
}

impl From<TokenId> for TokenRange {
    fn from(token: TokenId) -> Self {
        Self { first: token, last: token }
    }
}

/// Bytes of the flattened text, and the expansion through which they reached the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
    pub expansion: ExpansionId,
}

/// One use of a macro.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExpansionId(pub u32);

impl ExpansionId {
    /// The text was not in a macro's body.
    pub const NONE: Self = Self(0);
}

macro_rules! token_kinds {
    ($($kind:ident = $spelling:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum TokenKind {
            Name,
            /// A preprocessing number, which may turn out to be no valid literal.
            Number,
            Char,
            String,
            /// Text that is no token of C, such as `@` or an unclosed quote. It has been reported.
            Invalid,
            End,
            $($kind,)*
        }

        impl TokenKind {
            /// The spelling of a punctuator.
            pub fn punctuator(self) -> Option<&'static str> {
                match self {
                    $(Self::$kind => Some($spelling),)*
                    _ => None,
                }
            }
        }
    };
}

token_kinds! {
    LParen = "(", RParen = ")", LBracket = "[", RBracket = "]", LBrace = "{", RBrace = "}",
    Dot = ".", Arrow = "->", Ellipsis = "...", Comma = ",", Semi = ";", Colon = ":", Question = "?",
    Plus = "+", Minus = "-", Star = "*", Slash = "/", Percent = "%", PlusPlus = "++", MinusMinus = "--",
    Amp = "&", Pipe = "|", Caret = "^", Tilde = "~", Shl = "<<", Shr = ">>",
    Bang = "!", AmpAmp = "&&", PipePipe = "||",
    Lt = "<", Gt = ">", Le = "<=", Ge = ">=", EqEq = "==", Ne = "!=",
    Eq = "=", PlusEq = "+=", MinusEq = "-=", StarEq = "*=", SlashEq = "/=", PercentEq = "%=",
    AmpEq = "&=", PipeEq = "|=", CaretEq = "^=", ShlEq = "<<=", ShrEq = ">>=",
    Hash = "#", HashHash = "##",
}
