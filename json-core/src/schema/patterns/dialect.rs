//! Rewrites the `pattern` of a field, which is in the dialect of the regex crate.

use alloc::string::String;
use core::iter::Peekable;
use core::str::Chars;

/// What `\w` is to the regex crate. To ECMAScript it is ASCII alone, as `\d` is.
const WORD: &str = "\\p{Alphabetic}\\p{M}\\p{Nd}\\p{Pc}\u{200c}\u{200d}";

/// A pattern that matches the same strings, unless `pattern` has something that ECMAScript lacks.
pub(crate) fn translated(pattern: &str) -> Option<String> {
    let (mut rest, mut out, mut is_in_class) = (pattern.chars().peekable(), String::new(), false);
    while let Some(c) = rest.next() {
        match (c, is_in_class) {
            ('\\', _) => out += &escape(&mut rest, is_in_class)?,
            ('[', false) => {
                is_in_class = true;
                out.push(c);
                out.extend(rest.next_if_eq(&'^'));
                out.extend(rest.next_if_eq(&']').map(|_| r"\]"));
            }
            (']', true) => {
                is_in_class = false;
                out.push(c);
            }
            // Classes inside classes, and operations on them.
            ('[', true) => return None,
            ('&' | '-' | '~', true) if rest.peek() == Some(&c) => return None,
            ('.', false) => out += r"[^\n]",
            (']' | '}', false) => out.extend(['\\', c]),
            ('{', false) => {
                out.push(c);
                out.extend(
                    rest.by_ref()
                        .take_while(|c| *c != '}')
                        .filter(|c| !c.is_whitespace()),
                );
                out.push('}');
            }
            ('(', false) if rest.next_if_eq(&'?').is_some() => {
                match rest.next()? {
                    ':' => {}
                    'P' | '<' => drop(rest.find(|c| *c == '>')?),
                    _flags => return None,
                }
                out += "(?:";
            }
            _ => out.push(c),
        }
    }
    Some(out)
}

/// Translates what follows a backslash.
fn escape(rest: &mut Peekable<Chars<'_>>, is_in_class: bool) -> Option<String> {
    Some(match (rest.next()?, is_in_class) {
        ('d', _) => r"\p{Nd}".into(),
        ('D', _) => r"\P{Nd}".into(),
        ('s', _) => r"\p{White_Space}".into(),
        ('S', _) => r"\P{White_Space}".into(),
        ('w', true) => WORD.into(),
        ('w', false) => ["[", WORD, "]"].concat(),
        ('W', false) => ["[^", WORD, "]"].concat(),
        ('A', false) => "^".into(),
        ('z', false) => "$".into(),
        (c @ ('p' | 'P'), _) => {
            let name: String = match rest.next()? {
                '{' => rest.take_while(|c| *c != '}').collect(),
                letter => letter.into(),
            };
            // Only a general category is spelled alike in both.
            let is_category = matches!(
                name.as_bytes(),
                [b'L' | b'M' | b'N' | b'P' | b'S' | b'Z' | b'C']
                    | [b'L' | b'M' | b'N' | b'P' | b'S' | b'Z' | b'C', b'a'..=b'z']
            );
            is_category.then(|| alloc::format!(r"\{c}{{{name}}}"))?
        }
        (c @ ('x' | 'u'), _) if rest.peek() != Some(&'{') => ['\\', c].iter().collect(),
        (c @ ('n' | 'r' | 't' | 'f' | 'v'), _) | (c @ '-', true) => ['\\', c].iter().collect(),
        (c, _) if c.is_alphanumeric() || matches!(c, '<' | '>') => return None,
        (c, _) => super::literal(c.encode_utf8(&mut [0; 4])),
    })
}
