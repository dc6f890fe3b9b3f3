//! Which macros may expand to `__has_include`, so that other conditions need not be expanded in every way that they can.
//!
//! A name may if any definition that it has had spells the operator, pastes tokens, or has a name that may. Definitions
//! are read when a condition first leads to them, and each only once.

use crate::preprocess::directive::Inclusion;
use crate::preprocess::expand::{Expander, MacroId};
use crate::symbol::{Symbol, SymbolMap};
use crate::token::{Span, Token, TokenKind};

/// The kind of `#include` that the operator `name` asks about.
pub(super) fn inclusion(name: &str) -> Option<Inclusion> {
    match name {
        "__has_include" => Some(Inclusion::First),
        "__has_include_next" => Some(Inclusion::Next),
        _ => None,
    }
}

#[derive(Default)]
pub(super) struct Askers {
    names: SymbolMap<Name>,
    /// The definitions of watched names that are still to be read.
    pending: Vec<(Symbol, MacroId)>,
    /// Whether a condition has led to the operator itself, and not only to pasting.
    pub has_met_operator: bool,
}

#[derive(Clone, Default)]
struct Name {
    /// Whether a condition has led to it.
    is_watched: bool,
    may_ask: bool,
    /// Its definitions, until it is watched.
    unread: Vec<MacroId>,
    /// The watched names whose bodies have it, until it may ask.
    users: Vec<Symbol>,
}

impl Askers {
    pub fn define(&mut self, name: Symbol, definition: MacroId) {
        match self.names.get_mut(name) {
            Name { is_watched: true, .. } => self.pending.push((name, definition)),
            Name { unread, .. } => unread.push(definition),
        }
    }

    /// Whether `condition` may come to the operator.
    pub fn may_ask(&mut self, condition: &[Token], expander: &mut Expander) -> bool {
        let names = || condition.iter().filter(|token| token.kind == TokenKind::Name).map(|token| token.symbol);
        names().for_each(|name| self.watch(name, expander));
        while let Some((name, id)) = self.pending.pop() {
            let definition = expander.definition(id, Token::new(TokenKind::Name, name, Span::of_text(0, 0)));
            for piece in definition.iter().flat_map(|definition| &definition.body) {
                match piece.token {
                    Token { kind: TokenKind::HashHash, .. } => self.mark(name),
                    Token { kind: TokenKind::Name, symbol, .. } => {
                        self.watch(symbol, expander);
                        match self.names.get_mut(symbol) {
                            Name { may_ask: true, .. } => self.mark(name),
                            Name { users, .. } => users.push(name),
                        }
                    }
                    _ => {}
                }
            }
        }
        names().any(|name| self.names.get(name).may_ask)
    }

    fn watch(&mut self, symbol: Symbol, expander: &Expander) {
        let name = self.names.get_mut(symbol);
        if !std::mem::replace(&mut name.is_watched, true) {
            name.may_ask = inclusion(expander.symbols.text(symbol)).is_some();
            self.has_met_operator |= name.may_ask;
            self.pending.extend(name.unread.drain(..).map(|definition| (symbol, definition)));
        }
    }

    /// Notes that `name` may ask, and with it all that use it.
    fn mark(&mut self, name: Symbol) {
        let mut waiting = vec![name];
        while let Some(name) = waiting.pop() {
            let name = self.names.get_mut(name);
            name.may_ask = true;
            waiting.append(&mut name.users);
        }
    }
}
