//! A C comment as Markdown that shows its text and does nothing else.
//!
//! Paragraphs, lists and `code spans` are kept. Nothing can become a code block, which rustdoc would run as a test, nor
//! a link, a heading or HTML.

/// The lines of Markdown for `comment`.
pub fn markdown(comment: &str) -> Vec<String> {
    let mut indent = 0;
    let convert = |line: &str| {
        let mut words = line.split_whitespace().peekable();
        let marker = words.next_if(|word| is_list_marker(word));
        let text = escape(&words.collect::<Vec<_>>().join(" "));
        match marker {
            Some(marker) if text.is_empty() => format!("{:indent$}{}", "", escape(marker)),
            Some(marker) => {
                indent = marker.len() + 1;
                format!("{marker} {text}")
            }
            None if text.is_empty() => {
                indent = 0;
                text
            }
            None => format!("{:indent$}{text}", ""),
        }
    };
    comment.lines().map(convert).collect()
}

fn is_list_marker(word: &str) -> bool {
    matches!(word.as_bytes(), [b'-' | b'*' | b'+'] | [b'0'..=b'9', b'.' | b')'])
}

/// `text`, which begins a line and has single spaces, without any meaning as Markdown but that of its code spans.
fn escape(text: &str) -> String {
    let has_spans = text.matches('`').count().is_multiple_of(2) && !text.contains("``");
    let marks_block =
        text.find(|c: char| !c.is_ascii_digit()).filter(|&at| text[at..].starts_with(['-', '+', '=', '#', '.', ')']));
    let mut escaped = String::with_capacity(text.len());
    let mut in_span = false;
    let mut previous = ' ';
    for (at, character) in text.char_indices() {
        let is_markup = match character {
            '`' => {
                in_span ^= has_spans;
                !has_spans
            }
            '\\' | '*' | '[' | ']' | '<' | '>' | '|' | '~' | '&' => true,
            '_' => !previous.is_alphanumeric(),
            _ => marks_block == Some(at),
        };
        if is_markup && !in_span {
            escaped.push('\\');
        }
        // rustc refuses the characters that change the direction of text.
        if character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            escaped.extend(character.escape_unicode());
        } else {
            escaped.push(character);
        }
        previous = character;
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::markdown;

    #[test]
    fn prose_and_lists_are_kept() {
        let comment = "Adds `a[i] * x` to num_items.\n- first\ngoes on\n\n2. second";
        assert_eq!(markdown(comment), ["Adds `a[i] * x` to num_items.", "- first", "  goes on", "", "2. second"]);
    }

    #[test]
    fn nothing_else_is_markup() {
        for (comment, expected) in [
            ("        panic!();", "panic!();"),
            ("```rust", r"\`\`\`rust"),
            ("~~~", r"\~\~\~"),
            ("-       - x[i] <b>", r"- \- x\[i\] \<b\>"),
            ("# __global\rx", r"\# \_\_global x"),
            ("10. a\u{202e}\0", r"10\. a\u{202e}\u{0}"),
            ("-", r"\-"),
        ] {
            assert_eq!(markdown(comment), [expected]);
        }
    }
}
