//! Long stretches of text between directives, lexed once for all the programs and configurations of a build.
//!
//! Most of a large program is its headers, which flattening copies as they are. A stretch is known by its bytes alone,
//! so the tokens that it gives are those that the lexer would, wherever it stands.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::Lexer;
use crate::symbol::{Symbol, Symbols};
use crate::token::{Token, TokenKind, flag};

/// A shorter stretch is lexed as quickly as it is stored and found.
const FEWEST_BYTES: usize = 2_048;
/// The stretches of one of hashcat's programs take a fifth of this.
const MOST_BYTES: usize = 64 << 20;

pub struct Stretches {
    /// By their texts, each of which ends with the `#` of a directive, or is the rest of a program.
    all: Mutex<BTreeMap<Box<str>, Arc<Stretch>>>,
    /// About the memory that they take, and that they may.
    bytes: AtomicUsize,
    most_bytes: usize,
}

impl Default for Stretches {
    fn default() -> Self {
        Self { all: Mutex::default(), bytes: AtomicUsize::new(0), most_bytes: MOST_BYTES }
    }
}

struct Stretch {
    /// With positions from its start, and in its own symbols.
    tokens: Box<[Token]>,
    /// By those symbols.
    spellings: Box<[Box<str>]>,
    length: usize,
    ends_program: bool,
}

impl Stretches {
    /// The stretch that `text` begins with. The error says how much of the text it is no use to ask about.
    fn at_start_of(&self, text: &str) -> Result<Arc<Stretch>, usize> {
        let all = || self.all.lock().unwrap_or_else(PoisonError::into_inner);
        // A stretch ends at the first directive, so of those that sort before the text, only the last can begin it.
        if let Some((known, stretch)) = all().range::<str, _>((Bound::Unbounded, Bound::Included(text))).next_back()
            && text.starts_with(&**known)
            && (!stretch.ends_program || text.len() == known.len())
        {
            return Ok(stretch.clone());
        }
        let most_tokens = self.most_bytes.saturating_sub(self.bytes.load(Ordering::Relaxed)) / size_of::<Token>();
        let (mut lexer, mut symbols, mut tokens) =
            (Lexer { flags: 0, ..Lexer::new(text) }, Symbols::default(), Vec::new());
        let ends_program = loop {
            match lexer.next_inlined(&mut symbols) {
                Token { kind: TokenKind::End, .. } => break true,
                Token { kind: TokenKind::Hash, flags, .. } if flags & flag::LINE_START != 0 => break false,
                _ if tokens.len() == most_tokens => return Err(lexer.position.max(FEWEST_BYTES)),
                token => tokens.push(token),
            }
        };
        // What a lexer notes on its way is not kept with the tokens.
        let has_notes = !lexer.remarks.is_empty() || !lexer.invisible.is_empty() || lexer.unclosed_comment.is_some();
        if has_notes || lexer.position < FEWEST_BYTES {
            return Err(lexer.position);
        }
        let spellings: Box<[Box<str>]> =
            (0..symbols.count() as u32).map(|it| symbols.text(Symbol(it)).into()).collect();
        let spelt: usize = spellings.iter().map(|spelling| size_of_val(spelling) + spelling.len()).sum();
        self.bytes.fetch_add(lexer.position + size_of_val(&*tokens) + spelt, Ordering::Relaxed);
        let stretch = Arc::new(Stretch { tokens: tokens.into(), spellings, length: lexer.position, ends_program });
        all().insert(text[..lexer.position].into(), stretch.clone());
        Ok(stretch)
    }
}

/// Gives a lexer's next tokens from a stretch, where there is one.
pub(crate) struct Replay<'a> {
    stretches: &'a Stretches,
    current: Option<Cursor>,
    /// No stretch is looked for before this position.
    resumes_at: usize,
}

/// A place in the stretch that the lexer is in.
struct Cursor {
    stretch: Arc<Stretch>,
    /// Where the stretch begins in the lexer's text.
    start: u32,
    /// The index of its next token.
    next: usize,
    /// By its own symbols, the program's. They are interned when first met, as the lexer would.
    symbols: Box<[Symbol]>,
}

impl<'a> Replay<'a> {
    pub fn new(stretches: &'a Stretches) -> Self {
        Self { stretches, current: None, resumes_at: 0 }
    }

    /// Moves `lexer`, which is outside a directive, over the stored tokens that come next and are wanted, and adds up to
    /// `room` of them to `output`.
    #[inline(always)]
    pub fn copy(
        &mut self,
        lexer: &mut Lexer,
        symbols: &mut Symbols,
        output: &mut Vec<Token>,
        mut room: usize,
        is_wanted: impl Fn(&Token) -> bool,
    ) {
        if self.current.is_none() && lexer.position >= self.resumes_at && lexer.flags == 0 {
            self.look_at(lexer);
        }
        let Some(cursor) = &mut self.current else { return };
        let (stretch, own, start, mut next) = (&*cursor.stretch, &mut *cursor.symbols, cursor.start, cursor.next);
        let tokens = &*stretch.tokens;
        // The lexer reads the calls of macros for itself.
        while next < tokens.len() && ((tokens[next].span.start + start) as usize) < lexer.position {
            next += 1;
        }
        let first = next;
        while next < tokens.len() && room > 0 {
            let mut token = tokens[next];
            if let index @ 1.. = token.symbol.0 as usize {
                if own[index].0 == 0 {
                    own[index] = symbols.intern(&stretch.spellings[index]);
                }
                token.symbol = own[index];
            }
            if !is_wanted(&token) {
                break;
            }
            (token.span.start, token.span.end) = (token.span.start + start, token.span.end + start);
            output.push(token);
            (next, room) = (next + 1, room - 1);
        }
        if next > first {
            (lexer.position, lexer.flags) = ((tokens[next - 1].span.end + start) as usize, 0);
        }
        cursor.next = next;
        if next == tokens.len() {
            self.current = None;
        }
    }

    fn look_at(&mut self, lexer: &Lexer) {
        let rest = &lexer.text[lexer.position..];
        // Directives may be spelt without a `#`, and the next may be far. So it is sought only when it is known to be near.
        let is_short = rest.as_bytes().get(..FEWEST_BYTES).is_none_or(|beginning| beginning.contains(&b'#'));
        let found = if is_short { Err(rest.find('#').unwrap_or(rest.len())) } else { self.stretches.at_start_of(rest) };
        match found {
            Ok(stretch) => {
                self.resumes_at = lexer.position + stretch.length;
                let symbols = [Symbol::EMPTY].repeat(stretch.spellings.len()).into();
                self.current = Some(Cursor { stretch, start: lexer.position as u32, next: 0, symbols });
            }
            Err(length) => self.resumes_at = lexer.position + length,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_more_is_stored_once_the_memory_is_spent() {
        let texts: Vec<String> = (0..20).map(|number| format!("n{number} ").repeat(1_000)).collect();
        let stretches = Stretches { most_bytes: 100_000, ..Stretches::default() };
        let are_stored = || texts.iter().map(|text| stretches.at_start_of(text).is_ok()).collect::<Vec<_>>();
        let first = are_stored();
        let count = first.iter().take_while(|&&is_stored| is_stored).count();
        assert!((1..=100_000 / (1_000 * size_of::<Token>())).contains(&count), "{count}");
        assert!(!first[count..].contains(&true));
        assert_eq!(are_stored(), first);
    }
}
