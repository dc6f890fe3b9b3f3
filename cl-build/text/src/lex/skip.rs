//! Passes over text without making tokens of it: white space, comments, and the lines between directives.

use super::characters::{self, BLANK, CLASSES, INDIRECT, STOPS_SKIP};
use super::{END, Lexer, MARKER, Remark};
use crate::token::{Span, TokenKind, flag};

impl Lexer<'_> {
    /// Moves past the `#` of the next directive, and says where that `#` is. `None` is the end of the text.
    pub fn skip_to_directive(&mut self) -> Option<usize> {
        let (invisible, remarks) = (self.invisible.len(), self.remarks.len());
        self.in_directive = false;
        let found = loop {
            self.skip_space();
            let start = self.position;
            if start == self.length {
                break None;
            }
            if self.flags & flag::LINE_START != 0
                && matches!(self.bytes[start], b'#' | b'%' | b'?')
                && matches!(self.punctuator(), Some(TokenKind::Hash))
            {
                self.in_directive = true;
                self.flags = 0;
                break Some(start);
            }
            self.skip_line();
            let landmark = self.landmarks.first(self.text, self.position);
            self.position += self.text[self.position..landmark].rfind('\n').unwrap_or(0);
        };
        self.invisible.truncate(invisible);
        self.remarks.truncate(remarks);
        found
    }

    /// Moves to the end of the line, which a splice or a comment may put several lines further on.
    pub fn skip_line(&mut self) {
        let (bytes, length) = (self.bytes, self.length);
        let mut position = self.position;
        loop {
            while position < length && CLASSES[bytes[position] as usize] & STOPS_SKIP == 0 {
                position += 1;
            }
            if position == length || bytes[position] == b'\n' {
                break;
            }
            position = match self.at(position) {
                (b'\n', next) => next - 1,
                (b'/', next) => self.comment(next).unwrap_or(next),
                (quote @ (b'"' | b'\''), next) => self.literal(quote, next).1,
                (_, next) => next,
            };
        }
        self.position = position;
        self.flags = 0;
    }

    /// Moves to the end of the line and returns its text, in which quotes and comments mean nothing.
    pub fn rest_as_text(&mut self) -> String {
        let start = self.position;
        while let (byte, next) = self.at(self.position)
            && !matches!(byte, b'\n' | END)
        {
            self.position = next;
        }
        self.unspliced(start, self.position)
    }

    /// Moves to the next token, or to the end of the line in a directive.
    pub(super) fn skip_space(&mut self) {
        let (bytes, length) = (self.bytes, self.length);
        let mut position = self.position;
        while position < length {
            let byte = bytes[position];
            let class = CLASSES[byte as usize];
            if class & BLANK != 0 {
                position += 1;
                while position < length && bytes[position] == b' ' {
                    position += 1;
                }
            } else if class & (STOPS_SKIP | INDIRECT) == 0 {
                break;
            } else if byte == b'\n' && !self.in_directive {
                self.flags |= flag::LINE_START;
                position += 1;
            } else if byte == b'/'
                && let Some(end) = self.comment(position + 1)
            {
                position = end;
            } else if let Some(next_line) = self.splice_at(position) {
                position = next_line;
                continue;
            } else if byte >= 0x80
                && let Some((character, end)) = self.extended_character(position)
                && characters::is_space(character)
            {
                self.note_invisible(position, end);
                position = end;
            } else {
                break;
            }
            self.flags |= flag::SPACED;
        }
        self.position = position;
    }

    /// The start of the next line, if a splice begins at `position`.
    fn splice_at(&self, position: usize) -> Option<usize> {
        match self.bytes[position] {
            b'\\' => self.after_splice(position + 1),
            b'?' if self.bytes[position..].starts_with(b"??/") => self.after_splice(position + 3),
            _ => None,
        }
    }

    /// The end of the comment whose first `/` ends at `after_slash`, if that begins one. Notes a [`Remark`].
    fn comment(&mut self, after_slash: usize) -> Option<usize> {
        let end = self.comment_end(after_slash)?;
        let (bytes, start, mut word) = (self.bytes, after_slash - 1, after_slash + 1);
        while word < end && matches!(bytes[word], b' ' | b'\t') {
            word += 1;
        }
        if word < end
            && bytes[word] == b'c'
            && bytes[word..end].starts_with(MARKER.as_bytes())
            && self.remarks.last().is_none_or(|last| last.span.end as usize <= start)
        {
            self.remarks.push(Remark { span: Span::of_text(start, end), in_directive: self.in_directive });
        }
        Some(end)
    }

    fn comment_end(&mut self, after_slash: usize) -> Option<usize> {
        let (bytes, length) = (self.bytes, self.length);
        let (second, mut position) = self.at(after_slash);
        match second {
            b'/' => loop {
                while position < length && !matches!(bytes[position], b'\n' | b'\\' | b'?') {
                    position += 1;
                }
                match self.at(position) {
                    (b'\n', next) => return Some(next - 1),
                    (END, _) => return Some(length),
                    (_, next) => position = next,
                }
            },
            b'*' => loop {
                while position < length && bytes[position] != b'*' {
                    position += 1;
                }
                if position == length {
                    self.unclosed_comment = Some(after_slash - 1);
                    return Some(length);
                }
                position += 1;
                if let (b'/', end) = self.at(position) {
                    return Some(end);
                }
            },
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::symbol::Symbols;

    #[test]
    fn skipping_finds_the_directives_that_reading_every_token_does() {
        const PIECES: [&str; 11] = ["\n", "x\n", "#", "%:", "??=", "\\\n", "??/\n", "/*", "*/", "//", "\"é "];
        let mut symbols = Symbols::default();
        for number in 0..PIECES.len().pow(5) {
            let pieces = (0..5).map(|digit| PIECES[number / PIECES.len().pow(digit) % PIECES.len()]);
            let text = format!("x\n{}\n#\n", pieces.collect::<String>());
            let tokens = Lexer::new(&text).rest(&mut symbols);
            let hashes = tokens.iter().filter(|it| it.kind == TokenKind::Hash && it.flags & flag::LINE_START != 0);
            let mut lexer = Lexer::new(&text);
            let skipped = std::iter::from_fn(|| lexer.skip_to_directive().inspect(|_| lexer.skip_line()));
            assert!(skipped.eq(hashes.map(|hash| hash.span.start as usize)), "{text:?}");
        }
    }
}
