//! Turns the placeholders of other libraries, such as `YYYY-MM-DD`, into a Go layout.

use core::fmt;

/// The Go layout that a pattern in the style of Java, .NET or Moment.js was meant as.
///
/// ```
/// let suggestion = json_time::Suggestion::new("YYYY-MM-DD HH:mm").unwrap();
/// assert_eq!(suggestion.to_string(), "2006-01-02 15:04");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Suggestion<'a> {
    pattern: &'a str,
}

impl<'a> Suggestion<'a> {
    /// A suggestion, if every letter of `pattern` outside single quotes is part of a placeholder
    /// or a `T`.
    pub fn new(pattern: &'a str) -> Option<Self> {
        let suggestion = Self { pattern };
        let mut placeholders = 0;
        let understood = suggestion.translate(|_, is_placeholder| {
            placeholders += usize::from(is_placeholder);
            Ok(())
        });
        (understood.is_ok() && placeholders > 0).then_some(suggestion)
    }

    /// Gives `emit` each piece of the layout, and whether it replaces a placeholder.
    fn translate(self, mut emit: impl FnMut(&str, bool) -> fmt::Result) -> fmt::Result {
        let has_meridiem = self.pattern.contains(['a', 'A']) || self.pattern.contains("tt");
        let mut rest = self.pattern;
        let mut previous = ' ';
        while let Some(first) = rest.chars().next() {
            if let Some((quoted, after)) = rest
                .strip_prefix('\'')
                .and_then(|text| text.split_once('\''))
            {
                emit(quoted, false)?;
                rest = after;
                continue;
            }
            let (run, after) = rest.split_at(rest.len() - rest.trim_start_matches(first).len());
            rest = after;
            if first == 'T' || !first.is_alphabetic() {
                emit(run, false)?;
                continue;
            }
            let is_minute = matches!(previous, 'H' | 'h') || after.starts_with(':');
            let element = match (first, run.len()) {
                ('Y' | 'y', 2) => "06",
                ('Y' | 'y' | 'u', _) => "2006",
                ('M' | 'm', 1) if is_minute => "4",
                ('M' | 'm', 2) if is_minute => "04",
                ('M' | 'm', 1) => "1",
                ('M' | 'm', 2) => "01",
                ('M' | 'm', 3) => "Jan",
                ('M' | 'm', 4) => "January",
                ('D' | 'd', 1) => "2",
                ('D' | 'd', 2) => "02",
                ('D', 3) => "002",
                ('d', 3) | ('E', 1..=3) => "Mon",
                ('d' | 'E', 4) => "Monday",
                ('h', 1) if has_meridiem => "3",
                ('h', 2) if has_meridiem => "03",
                ('H' | 'h', 1 | 2) => "15",
                ('S' | 's' | 'f', len @ 1..=9) if matches!(previous, 'S' | 's') => {
                    &"000000000"[..len]
                }
                ('s', 1) => "5",
                ('S' | 's', 2) => "05",
                ('A' | 'a', 1) | ('t', 2) => "PM",
                ('Z' | 'X' | 'K', _) => "Z07:00",
                ('z', _) => "MST",
                _ => return Err(fmt::Error),
            };
            emit(element, true)?;
            previous = first;
        }
        Ok(())
    }
}

impl fmt::Display for Suggestion<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.translate(|piece, _| f.write_str(piece))
    }
}
