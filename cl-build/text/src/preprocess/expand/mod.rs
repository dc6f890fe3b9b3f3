//! Macro replacement (C99 6.10.3), for the preprocessor and the flattener alike.
//!
//! The tokens that wait to be scanned lie on one stack, last first. A macro's replacement is pushed on top of a marker,
//! and the macro is *active* until that marker is popped; its name, met meanwhile, becomes inert for good. An argument
//! or a directive's line is expanded on its own by pushing it on top of a barrier, which reads as the end of the text.
//! Arguments and replacements under construction lie on a second stack, so an expansion allocates next to nothing.
//!
//! What names mean, and the text beneath the stack, are the business of a [`Scope`].

mod arguments;
mod definition;
mod stack;
mod substitute;
mod wrong_calls;

use std::borrow::Cow;
use std::rc::Rc;

pub(crate) use definition::Definition;

use super::codes::INVALID_MACRO;
use super::computed::Computed;
use super::dependence::{Cause, Causes, RegionKind};
use super::directive::Directive;
use super::output::Expansion;
use super::sampled::Sampled;
use crate::diagnostic::{Code, Finding, Level};
use crate::lex::tokenize;
use crate::limits::{self, LIMIT};
use crate::symbol::{Symbol, SymbolMap, Symbols};
use crate::token::{ExpansionId, Span, Token, TokenKind, flag};
use arguments::{Argument, Stretch};
use stack::Stack;
use wrong_calls::WrongCalls;

/// The surroundings of an expansion.
pub(crate) trait Scope {
    /// What `name` means where it is to be expanded.
    fn meaning(&mut self, name: Symbol) -> Meaning;

    /// Whether `name` is a macro, if that is known.
    fn is_defined(&mut self, expander: &mut Expander, name: Symbol) -> Option<bool>;

    /// The value in a condition of a name that is left after expansion, if that is known.
    fn value_of(&mut self, expander: &mut Expander, name: Token) -> Option<bool>;

    /// The token for a macro such as `__LINE__`, whose operands it may take from the expander.
    fn compute(&mut self, _expander: &mut Expander, _what: Computed, name: Token) -> Token {
        name
    }

    /// The next token of the text beneath all expansions.
    fn next_in_text(&mut self, _expander: &mut Expander) -> Token {
        BARRIER
    }

    fn text_goes_on_with_parenthesis(&mut self) -> bool {
        false
    }
}

/// One definition of a macro.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MacroId(pub u32);

#[derive(Clone, Copy, Default)]
pub(crate) struct Meaning {
    pub definition: Option<MacroId>,
    /// Why the name may mean something else in another configuration.
    pub cause: Cause,
}

impl Meaning {
    /// Whether the name is no macro, here or in any other configuration.
    #[inline(always)]
    pub fn is_itself(&self) -> bool {
        matches!(self, Self { definition: None, cause: Cause::NONE })
    }
}

pub(crate) enum Macro {
    Defined(Rc<Definition>),
    /// A driver's or a host's macro that has not been needed yet: its name with any parameters, and its body.
    Unread(Cow<'static, str>, Cow<'static, str>),
    Computed(Computed),
}

/// The names that mean something to macro replacement.
pub(crate) struct Names {
    pub defined: Symbol,
    pub va_args: Symbol,
    pub va_opt: Symbol,
}

/// On the stack, an `End` token is a barrier if it has no symbol, and else the marker of the macro that it names.
const BARRIER: Token = Token::new(TokenKind::End, Symbol::EMPTY, Span::of_text(0, 0));

pub(crate) struct Expander {
    pub symbols: Symbols,
    pub names: Names,
    pub expansions: Vec<Expansion>,
    pub causes: Causes,
    /// See [`Preprocessed::respelt`](super::Preprocessed::respelt).
    pub respelt: Vec<u32>,
    /// The causes of expansions that leave no token of their own to tell of them: empty ones, and those that choose
    /// what becomes of arguments. A gap bears only on the place before the next token.
    pub untold: Vec<(Cause, RegionKind)>,
    pub findings: Vec<Finding>,
    pub sampled: Sampled,
    /// How many more tokens macros may make.
    pub allowance: usize,
    /// Set when a limit is reached. From then on there are no more tokens.
    pub stopped: bool,
    pub wrong_calls: WrongCalls,
    macros: Vec<Macro>,
    active: SymbolMap<bool>,
    /// For each name that has the flag [`flag::UNREPLACED`], why.
    unreplaced: SymbolMap<Cause>,
    /// While a definition is read, the number of each of its parameters.
    parameter_numbers: SymbolMap<Option<u32>>,
    pending: Stack,
    scratch: Stack,
    arguments: Vec<Argument>,
    /// How many calls are having their arguments expanded.
    depth: usize,
}

impl Expander {
    pub fn new() -> Self {
        let mut symbols = Directive::symbols();
        let [defined, va_args, va_opt] = ["defined", "__VA_ARGS__", "__VA_OPT__"].map(|name| symbols.intern(name));
        Self {
            symbols,
            names: Names { defined, va_args, va_opt },
            expansions: vec![Expansion { name: Symbol::EMPTY, call: BARRIER.span, end: 0, cause: Cause::NONE }],
            causes: Causes::default(),
            respelt: Vec::new(),
            untold: Vec::new(),
            findings: Vec::new(),
            sampled: Sampled::default(),
            allowance: limits::EXPANDED_TOKENS,
            stopped: false,
            wrong_calls: WrongCalls::default(),
            macros: Vec::new(),
            active: SymbolMap::default(),
            unreplaced: SymbolMap::default(),
            parameter_numbers: SymbolMap::default(),
            pending: Stack::default(),
            scratch: Stack::default(),
            arguments: Vec::new(),
            depth: 0,
        }
    }

    pub fn add(&mut self, definition: Macro) -> MacroId {
        self.macros.push(definition);
        MacroId(self.macros.len() as u32 - 1)
    }

    pub fn get(&self, id: MacroId) -> &Macro {
        &self.macros[id.0 as usize]
    }

    pub fn report(&mut self, code: &'static Code, span: Span, message: impl Into<String>) -> &mut Finding {
        Finding::new(code, span, message).add_to(&mut self.findings)
    }

    /// Reports that a limit was reached, and ends all expansion.
    pub fn stop(&mut self, span: Span, message: String) {
        if !std::mem::replace(&mut self.stopped, true) {
            self.report(LIMIT, span, message);
        }
    }

    /// Ends all expansion if there are more errors than anyone will be shown, and drops warnings past that number.
    pub fn stop_if_swamped(&mut self) {
        if self.findings.len() > 2 * limits::ERRORS {
            let mut warnings = 0;
            self.findings.retain(|finding| {
                warnings += usize::from(finding.level == Level::Warning);
                finding.level == Level::Error || warnings <= limits::ERRORS
            });
            self.stopped |= self.findings.len() > 2 * limits::ERRORS;
        }
    }

    /// Whether the next token comes straight from the text.
    #[inline(always)]
    pub fn is_idle(&self) -> bool {
        self.pending.length == 0
    }

    /// Notes that `cause` chooses among the text's next tokens, which matters here if they are a macro's arguments.
    pub fn note_choice(&mut self, cause: Cause) {
        if self.depth > 0 && cause.0 != 0 {
            self.untold.push((cause, RegionKind::Expansion));
        }
    }

    /// Makes `tokens` all that there is to read, until [`Expander::end_line`] is given what this returns.
    pub fn begin_line(&mut self, tokens: &[Token], end: Span) -> usize {
        let floor = self.pending.length;
        self.pending.push(Token { span: end, ..BARRIER });
        let mut index = tokens.len();
        while index > 0 {
            index -= 1;
            self.pending.push(tokens[index]);
        }
        floor
    }

    /// Drops what is left of a line.
    pub fn end_line(&mut self, floor: usize) {
        while self.pending.length > floor {
            self.pending.length -= 1;
            if let Token { kind: TokenKind::End, symbol, .. } = self.pending.tokens[self.pending.length] {
                *self.active.get_mut(symbol) = false;
            }
        }
    }

    /// `tokens` with every macro replaced.
    pub fn expand_all(&mut self, scope: &mut dyn Scope, tokens: &[Token]) -> Vec<Token> {
        let floor = self.begin_line(tokens, tokens.last().map_or(BARRIER.span, |last| last.span));
        let expanded = std::iter::repeat_with(|| self.next(scope)).take_while(|token| token.kind != TokenKind::End);
        let expanded = expanded.collect();
        self.end_line(floor);
        expanded
    }

    /// The next token that is no macro.
    pub fn next(&mut self, scope: &mut dyn Scope) -> Token {
        let mut space = 0;
        loop {
            let mut token = self.next_unexpanded(scope);
            token.flags |= space;
            if !matches!(token.kind, TokenKind::Name) || !self.replace(scope, &mut token) {
                return token;
            }
            space = token.flags & flag::SPACED;
        }
    }

    pub fn next_unexpanded(&mut self, scope: &mut dyn Scope) -> Token {
        if self.stopped {
            return BARRIER;
        }
        while self.pending.length > 0 {
            let token = self.pending.tokens[self.pending.length - 1];
            if !matches!(token.kind, TokenKind::End) {
                self.pending.length -= 1;
                return token;
            } else if token.symbol.0 == 0 {
                return token;
            }
            self.leave(token.symbol);
        }
        scope.next_in_text(self)
    }

    /// Makes `token` the next to be read again.
    pub fn put_back(&mut self, token: Token) {
        if !matches!(token.kind, TokenKind::End) {
            self.pending.push(token);
        }
    }

    /// Pops the markers of the macros whose replacements have been read.
    pub fn leave_finished(&mut self) {
        while self.pending.length > 0
            && let Token { kind: TokenKind::End, symbol: name @ Symbol(1..), .. } =
                self.pending.tokens[self.pending.length - 1]
        {
            self.leave(name);
        }
    }

    fn leave(&mut self, name: Symbol) {
        self.pending.length -= 1;
        *self.active.get_mut(name) = false;
    }

    /// Pushes the replacement for `name` if it invokes a macro. Otherwise `name` is left as the token to hand on.
    fn replace(&mut self, scope: &mut dyn Scope, name: &mut Token) -> bool {
        if name.flags & flag::INERT != 0 {
            return false;
        }
        let Meaning { definition, cause } = scope.meaning(name.symbol);
        let Some(id) = definition else {
            if cause.0 != 0 {
                self.leave_unreplaced(name, cause);
            }
            return false;
        };
        if *self.active.get(name.symbol) {
            name.flags |= flag::INERT;
            return false;
        }
        let definition = match *self.get(id) {
            Macro::Defined(ref definition) => Rc::clone(definition),
            Macro::Unread(..) => self.read_foreign(id, *name),
            Macro::Computed(what) => {
                // Its operands may hold another of its kind, and so on.
                if self.descend(*name) {
                    *name = scope.compute(self, what, *name);
                }
                self.depth -= 1;
                if cause.0 != 0 {
                    self.untold.push((cause, RegionKind::Expansion));
                }
                return false;
            }
        };
        if definition.parameters.is_none() {
            let expansion = self.record(*name, *name, cause);
            self.push_replacement(*name, &definition, &[], expansion);
        } else if self.parenthesis_follows(scope) {
            self.call(scope, *name, &definition, cause);
            self.stop_if_swamped();
        } else {
            self.leave_unreplaced(name, cause);
            return false;
        }
        true
    }

    /// Notes that `cause` may have `name` replaced, which it is not here.
    fn leave_unreplaced(&mut self, name: &mut Token, cause: Cause) {
        name.flags |= flag::UNREPLACED;
        *self.unreplaced.get_mut(name.symbol) = cause;
    }

    /// Counts one more level of recursion, and says whether the limit allows it.
    fn descend(&mut self, name: Token) -> bool {
        self.depth += 1;
        if self.depth > limits::NESTING {
            self.stop(name.span, format!("macro calls are nested more than {} deep", limits::NESTING));
        }
        !self.stopped
    }

    fn parenthesis_follows(&mut self, scope: &mut dyn Scope) -> bool {
        self.leave_finished();
        match self.pending.length {
            0 => scope.text_goes_on_with_parenthesis(),
            length => matches!(self.pending.tokens[length - 1].kind, TokenKind::LParen),
        }
    }

    /// Notes a use of a macro, from its `name` to its `last` token.
    pub fn record(&mut self, name: Token, last: Token, cause: Cause) -> ExpansionId {
        let cause = self.causes.either(cause, self.cause_of(name));
        self.expansions.push(Expansion { name: name.symbol, call: name.span, end: self.place_of(last), cause });
        ExpansionId(self.expansions.len() as u32 - 1)
    }

    /// Why the macros that made `token` may make something else in another configuration.
    pub fn cause_of(&self, token: Token) -> Cause {
        self.expansions.as_slice()[token.span.expansion.0 as usize].cause
    }

    /// `cause`, and why the tokens of a stretch of the scratch stack may be others in another configuration.
    fn with_causes_of(&mut self, mut cause: Cause, (mut start, end): Stretch) -> Cause {
        while start < end {
            let token = self.scratch.tokens[start];
            cause = self.causes.either(cause, self.cause_of(token));
            if token.flags & flag::UNREPLACED != 0 {
                cause = self.causes.either(cause, *self.unreplaced.get(token.symbol));
            }
            start += 1;
        }
        cause
    }

    /// The byte of the text whose line `__LINE__` would give in the place of `token`.
    pub fn place_of(&self, token: Token) -> u32 {
        match token.span.expansion.0 {
            0 => token.span.start,
            expansion => self.expansions.as_slice()[expansion as usize].end,
        }
    }

    /// Takes `count` tokens from the allowance, and says whether there were so many.
    fn spend(&mut self, count: usize, name: Token) -> bool {
        if count > self.allowance {
            self.stop(name.span, format!("macros expand to more than {} tokens", limits::EXPANDED_TOKENS));
        } else {
            self.allowance -= count;
        }
        !self.stopped
    }

    /// The definition `id` of `name`, unless that is computed.
    pub fn definition(&mut self, id: MacroId, name: Token) -> Option<Rc<Definition>> {
        match self.get(id) {
            Macro::Defined(definition) => Some(Rc::clone(definition)),
            Macro::Unread(..) => Some(self.read_foreign(id, name)),
            Macro::Computed(_) => None,
        }
    }

    /// Reads the definition of a driver's or a host's macro, now that `name` needs it.
    fn read_foreign(&mut self, id: MacroId, name: Token) -> Rc<Definition> {
        let line = match self.get(id) {
            Macro::Unread(head, body) => format!("{head} {body}"),
            _ => String::new(),
        };
        let read = match tokenize(&line, &mut self.symbols).as_deref_mut() {
            Some([_, tokens @ ..]) => {
                let sample = self.sampled.position(name.symbol).map_or(0, |_| flag::SAMPLE);
                for token in tokens.iter_mut() {
                    token.span = BARRIER.span;
                    token.flags |= if token.kind == TokenKind::Number { sample } else { 0 };
                }
                self.read_definition(tokens).map_err(|refusal| refusal.message)
            }
            _ => Err("it leaves a comment open".into()),
        };
        let definition = read.unwrap_or_else(|reason| {
            let message = format!("the value given for `{}` is not valid: {reason}", self.symbols.text(name.symbol));
            self.report(INVALID_MACRO, name.span, message);
            Rc::new(Definition { parameters: None, ellipsis: None, body: Box::default(), is_plain: true })
        });
        self.macros[id.0 as usize] = Macro::Defined(Rc::clone(&definition));
        definition
    }
}
