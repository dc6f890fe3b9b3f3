//! A recursive-descent parser for OpenCL C 1.0 to 3.0, with the GNU forms that drivers take.
//!
//! Of meaning it knows only which names are types, and which of those are vectors, because the grammar depends on
//! both. After an error it leaves a node for what is missing and goes on; see `recovery`.

mod attribute;
mod braces;
pub mod codes;
mod declaration;
mod declarator;
mod errors;
mod expr;
mod keyword;
mod pragmas;
mod recovery;
mod resync;
mod specifiers;
mod stmt;
mod tags;

pub(crate) use braces::blame_unmatched_brace;
pub(crate) use keyword::spellings as keywords;

use self::keyword::Keyword;
use self::recovery::State;
use crate::ast::Tree;
use crate::builtins::Shape;
use crate::diagnostic::Finding;
use crate::limits;
use crate::prelude;
use crate::preprocess::Preprocessed;
use crate::scopes::Scopes;
use crate::symbol::Symbol;
use crate::target::Target;
use crate::token::{Token, TokenId, TokenKind, TokenRange};

/// Parses the tokens of `text`. After their `End` may come further runs, each with an `End` of its own: see
/// [`Tree::appendix`].
pub fn parse(text: &str, source: &Preprocessed, target: &Target, findings: &mut Vec<Finding>) -> Tree {
    let mut parser = Parser {
        text,
        source,
        tokens: &source.tokens,
        keywords: keyword::by_symbol(&source.symbols, target.version),
        position: 0,
        kind: TokenKind::End,
        keyword: Keyword::None,
        names: Scopes::new(source.symbols.count()),
        depth: 0,
        misused_keywords: Vec::new(),
        forgotten_semicolon: None,
        state: State::Sound,
        halted: false,
        // Growing would copy them, and room that is never touched costs nothing.
        tree: Tree {
            prelude: prelude::in_program(&source.symbols, target),
            exprs: Vec::with_capacity(source.tokens.len()),
            stmts: Vec::with_capacity(source.tokens.len() / 8),
            ..Tree::default()
        },
        findings,
    };
    for &(symbol, entry) in &parser.tree.prelude {
        let kind = match entry.meaning {
            prelude::Meaning::Enumerator => NameKind::Value,
            prelude::Meaning::Type(Shape::Number(_, 2..)) => NameKind::VectorType,
            prelude::Meaning::Type(_) => NameKind::Type,
        };
        parser.names.bind(symbol, kind);
    }
    parser.seek(0);
    parser.program();
    parser.appendix();
    parser.tree
}

/// What a declared name is to the grammar.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NameKind {
    Value,
    Type,
    /// `(name)(a, b).x` takes a lane of a vector literal, where with another type it would cast `b.x`.
    VectorType,
}

/// A syntax error that has been reported.
struct Reported;

type Parsed<T> = Result<T, Reported>;

struct Parser<'a> {
    text: &'a str,
    source: &'a Preprocessed,
    tokens: &'a [Token],
    /// By symbol.
    keywords: Vec<Keyword>,
    position: usize,
    /// Of the token at `position`.
    kind: TokenKind,
    /// Of the token at `position`.
    keyword: Keyword,
    names: Scopes<NameKind>,
    depth: usize,
    /// Keywords that were declared as names. Their later uses are the same mistake.
    misused_keywords: Vec<Symbol>,
    /// The position before which a declaration is known to have ended without its `;`.
    forgotten_semicolon: Option<usize>,
    state: State,
    /// A limit was reached, and the rest of the program is not read.
    halted: bool,
    tree: Tree,
    findings: &'a mut Vec<Finding>,
}

impl Parser<'_> {
    fn seek(&mut self, position: usize) {
        self.position = position;
        self.kind = self.tokens[position].kind;
        if let TokenKind::LBracket = self.kind {
            self.position = self.after_bracket_attributes(position);
            self.kind = self.tokens[self.position].kind;
        }
        self.keyword = if let TokenKind::Name = self.kind { self.keyword_at(self.position) } else { Keyword::None };
    }

    fn keyword_at(&self, position: usize) -> Keyword {
        let Token { kind: TokenKind::Name, symbol, .. } = self.tokens[position] else { return Keyword::None };
        match self.keywords.as_slice()[symbol.0 as usize] {
            // `asm` and `typeof` are keywords to some drivers and free names to others.
            keyword @ (Keyword::Asm | Keyword::TypeOf) if !self.source.symbols.text(symbol).starts_with('_') => {
                let next = self.tokens[position + 1].kind;
                let used_as_keyword = matches!(next, TokenKind::LParen | TokenKind::Name);
                if used_as_keyword && self.names.get(symbol).is_none() { keyword } else { Keyword::None }
            }
            keyword => keyword,
        }
    }

    /// Moves past the current token, unless it is the end, and returns it.
    fn bump(&mut self) -> TokenId {
        let token = self.here();
        if !matches!(self.kind, TokenKind::End) {
            self.seek(self.position + 1);
        }
        token
    }

    #[inline(always)]
    fn here(&self) -> TokenId {
        TokenId(self.position as u32)
    }

    fn previous(&self) -> TokenId {
        TokenId(self.position.saturating_sub(1) as u32)
    }

    /// The tokens read since `first`.
    #[inline(always)]
    fn since(&self, first: TokenId) -> TokenRange {
        TokenRange {
            first,
            last: if self.position as u32 > first.0 { TokenId(self.position as u32 - 1) } else { first },
        }
    }

    /// The position `distance` tokens ahead, or that of the end.
    fn ahead(&self, distance: usize) -> usize {
        let position = self.position + distance;
        if position < self.tokens.len() { position } else { self.tokens.len() - 1 }
    }

    fn peek(&self, distance: usize) -> TokenKind {
        self.tokens[self.ahead(distance)].kind
    }

    #[inline(always)]
    fn at(&self, kind: TokenKind) -> bool {
        self.kind as u8 == kind as u8
    }

    /// Whether the current token is a name and no keyword.
    fn at_name(&self) -> bool {
        matches!((self.kind, self.keyword), (TokenKind::Name, Keyword::None))
    }

    fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.at(kind);
        if found {
            self.seek(self.position + 1);
        }
        found
    }

    fn eat_keyword(&mut self, keyword: Keyword) -> bool {
        let found = self.keyword == keyword;
        if found {
            self.bump();
        }
        found
    }

    fn expect(&mut self, kind: TokenKind) -> Parsed<TokenId> {
        if self.at(kind) { Ok(self.bump()) } else { Err(self.expected_punctuator(kind)) }
    }

    fn expect_name(&mut self) -> Parsed<TokenId> {
        if self.at_name() { Ok(self.bump()) } else { Err(self.expected_name()) }
    }

    /// Reads the bracket that closes `open`.
    fn close(&mut self, kind: TokenKind, open: TokenId) -> Parsed<()> {
        if self.eat(kind) { Ok(()) } else { Err(self.unclosed(kind, open)) }
    }

    /// `( inner )`.
    fn parenthesized<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let open = self.expect(TokenKind::LParen)?;
        let result = inner(self)?;
        self.close(TokenKind::RParen, open)?;
        Ok(result)
    }

    /// What the name at `position` is declared as.
    fn role_at(&self, position: usize) -> Option<NameKind> {
        match self.tokens[position] {
            Token { kind: TokenKind::Name, symbol, .. } => self.names.get(symbol),
            _ => None,
        }
    }

    fn is_type_name(&self, position: usize) -> bool {
        matches!(self.role_at(position), Some(NameKind::Type | NameKind::VectorType))
    }

    /// Goes one level deeper. The caller takes `depth` down again; after an error, recovery does.
    fn nest(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth <= limits::NESTING { Ok(()) } else { Err(self.too_deep()) }
    }
}

/// Stores a node, and gives its id.
macro_rules! store {
    ($parser:ident.$field:ident, $id:ident, $node:expr) => {{
        let node = $node;
        $parser.tree.$field.push(node);
        $id($parser.tree.$field.len() as u32 - 1)
    }};
}
use store;
