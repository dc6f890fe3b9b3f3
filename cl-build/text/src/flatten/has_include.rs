//! Answers `__has_include`, since a driver is given no files to look for.
//!
//! Where it is written in a condition, its answer takes its place. Where a macro holds it, the condition is written out
//! expanded, with one alternative for each definition that the macro may have.

use super::askers::inclusion;
use super::choices::{MOST_OUTCOMES, Probe};
use super::search::Header;
use super::sources::Source;
use super::walk::Flattener;
use crate::preprocess::expand::Expander;
use crate::token::{Span, Token, TokenKind};

enum Word {
    Text(String),
    Question(Header),
}

fn questions(words: &[Word]) -> usize {
    words.iter().filter(|word| matches!(word, Word::Question(_))).count()
}

impl Flattener<'_> {
    /// The condition `tokens` of `source` with its questions answered, or `None` if it asks none.
    pub fn answered(&mut self, tokens: &[Token], source: &Source) -> Result<Option<String>, String> {
        if !self.askers.may_ask(tokens, &mut self.expander) {
            return Ok(None);
        }
        let direct = words(&mut self.expander, &mut Probe::new(&self.knowledge, &[]), tokens, false);
        let written = questions(&direct);
        let (mut most, mut is_cut_short) = (written, false);
        std::mem::swap(&mut self.expander.allowance, &mut self.trial_allowance);
        let outcomes = self.outcomes(|expander, probe| {
            let words = words(expander, probe, tokens, true);
            most = most.max(questions(&words));
            is_cut_short |= expander.stopped;
            words
        });
        std::mem::swap(&mut self.expander.allowance, &mut self.trial_allowance);
        if is_cut_short && self.askers.has_met_operator {
            return Err("the macros of this condition expand to too much to tell which files it asks about".into());
        }
        if most == written {
            return Ok((written > 0).then(|| self.answer(direct, source)));
        }
        let too_many = || format!("the macros of this condition may be defined in more than {MOST_OUTCOMES} ways");
        let mut outcomes = outcomes.ok_or_else(too_many)?;
        let last = outcomes.pop().map_or(Vec::new(), |last| last.result);
        let mut text = String::new();
        for outcome in outcomes {
            text += &format!("{} ? ({}) : ", self.condition_for(&outcome), self.answer(outcome.result, source));
        }
        Ok(Some(format!("{text}({})", self.answer(last, source))))
    }

    fn answer(&self, words: Vec<Word>, source: &Source) -> String {
        let answered = words.into_iter().map(|word| match word {
            Word::Text(text) => text,
            Word::Question(header) => u8::from(self.sources.find(&header, source).is_some()).to_string(),
        });
        answered.collect::<Vec<_>>().join(" ")
    }
}

/// The condition `tokens`, with or without its macros expanded.
fn words(expander: &mut Expander, probe: &mut Probe, tokens: &[Token], expands: bool) -> Vec<Word> {
    let floor = expander.begin_line(tokens, Span::of_text(0, 0));
    let mut words = Vec::new();
    let mut follows_defined = false;
    loop {
        let token = if expands && !follows_defined { expander.next(probe) } else { expander.next_unexpanded(probe) };
        if token.kind == TokenKind::End {
            break;
        }
        let inclusion = inclusion(token.spelling(&expander.symbols)).filter(|_| !follows_defined);
        follows_defined =
            token.symbol == expander.names.defined || (follows_defined && token.kind == TokenKind::LParen);
        let operand = if inclusion.is_some() { operand(expander, probe, expands) } else { Vec::new() };
        let header = inclusion.and_then(|inclusion| Header::of_tokens(operand.get(1..)?, &expander.symbols, inclusion));
        match header {
            Some(header) => words.push(Word::Question(header)),
            None => {
                let spelt = [token].into_iter().chain(operand).map(|token| token.spelling(&expander.symbols).into());
                words.extend(spelt.map(Word::Text));
            }
        }
    }
    expander.end_line(floor);
    words
}

/// Reads up to and with the next `)`. A header's name that is written out is not expanded.
fn operand(expander: &mut Expander, probe: &mut Probe, mut expands: bool) -> Vec<Token> {
    let mut tokens = vec![expander.next_unexpanded(probe)];
    let first = expander.next_unexpanded(probe);
    expander.put_back(first);
    expands &= first.kind != TokenKind::Lt;
    while !matches!(tokens[tokens.len() - 1].kind, TokenKind::RParen | TokenKind::End) {
        tokens.push(if expands { expander.next(probe) } else { expander.next_unexpanded(probe) });
    }
    tokens
}
