//! Turns the string of `format = "..."` into the marker type that selects the format.

use json_time::{Layout, LayoutError, Parts, Suggestion};
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};

/// What the emitters need to know of a format.
pub(crate) struct Resolved {
    /// The marker type, spanned at the literal so that a type it does not suit is reported there.
    pub marker: TokenStream,
    /// The definitions that the marker needs; empty unless it is a custom layout.
    pub items: TokenStream,
    /// Whether the value is written as a number, so that `string` may accompany the format.
    pub numeric: bool,
}

/// A built-in format: its name in the attribute, its marker, and whether it writes numbers.
type Named = (&'static str, &'static str, bool);

const NAMED: &[Named] = &[
    ("base64", "Base64", false),
    ("base64url", "Base64Url", false),
    ("base64_nopad", "Base64NoPad", false),
    ("base64url_nopad", "Base64UrlNoPad", false),
    ("base32", "Base32", false),
    ("base32hex", "Base32Hex", false),
    ("base16", "Base16", false),
    ("hex", "Base16", false),
    ("array", "Array", false),
    ("nonfinite", "NonFinite", true),
    ("point", "Point", true),
    ("emitnull", "EmitNull", false),
    ("emitempty", "EmitEmpty", false),
    ("ANSIC", "ANSIC", false),
    ("UnixDate", "UnixDate", false),
    ("RubyDate", "RubyDate", false),
    ("RFC822", "RFC822", false),
    ("RFC822Z", "RFC822Z", false),
    ("RFC850", "RFC850", false),
    ("RFC1123", "RFC1123", false),
    ("RFC1123Z", "RFC1123Z", false),
    ("RFC3339", "RFC3339", false),
    ("RFC3339Nano", "RFC3339Nano", false),
    ("RFC9557", "RFC9557", false),
    ("Kitchen", "Kitchen", false),
    ("Stamp", "Stamp", false),
    ("StampMilli", "StampMilli", false),
    ("StampMicro", "StampMicro", false),
    ("StampNano", "StampNano", false),
    ("DateTime", "DateTime", false),
    ("DateOnly", "DateOnly", false),
    ("TimeOnly", "TimeOnly", false),
    ("unix", "Unix", true),
    ("unixmilli", "UnixMilli", true),
    ("unixmicro", "UnixMicro", true),
    ("unixnano", "UnixNano", true),
    ("sec", "Sec", true),
    ("milli", "Milli", true),
    ("micro", "Micro", true),
    ("nano", "Nano", true),
    ("units", "Units", false),
    ("iso8601", "Iso8601", false),
];

/// What other libraries call a format, where spelling alone would suggest the wrong one.
const SYNONYMS: &[(&str, &str)] = &[
    ("s", "sec"),
    ("seconds", "sec"),
    ("ms", "milli"),
    ("milliseconds", "milli"),
    ("us", "micro"),
    ("microseconds", "micro"),
    ("ns", "nano"),
    ("nanoseconds", "nano"),
    ("timestamp", "unix"),
    ("epoch", "unix"),
    ("unixms", "unixmilli"),
    ("date", "DateOnly"),
    ("time", "TimeOnly"),
    ("rfc2822", "RFC1123Z"),
];

/// Resolves a format's name or layout. A custom layout gets a type of its own, called `unique`.
pub(crate) fn resolve(
    literal: &syn::LitStr,
    krate: &syn::Path,
    unique: &syn::Ident,
) -> syn::Result<Resolved> {
    let text = literal.value();
    let span = literal.span();
    let module = at_literal(quote!(#krate::format), literal);

    if let Some(&(_, marker, numeric)) = NAMED.iter().find(|(name, ..)| *name == text) {
        let marker = syn::Ident::new(marker, span);
        return Ok(Resolved {
            marker: quote_spanned!(span=> #module::#marker),
            items: TokenStream::new(),
            numeric,
        });
    }

    let parts = check_layout(&text).map_err(|message| syn::Error::new(span, message))?;
    let wrapper = match parts {
        Parts { zone: true, .. } => "ZonedLayout",
        Parts { time: false, .. } => "DateLayout",
        Parts { date: false, .. } => "TimeLayout",
        _ => "DateTimeLayout",
    };
    let wrapper = syn::Ident::new(wrapper, span);
    let pattern = at_literal(unique.to_token_stream(), literal);
    Ok(Resolved {
        marker: quote_spanned!(span=> #module::__layout::#wrapper<#pattern>),
        items: quote! {
            pub enum #unique {}
            impl #krate::format::__layout::Pattern for #unique {
                const LAYOUT: &'static #krate::format::__layout::Layout<'static> =
                    &#krate::format::__layout::Layout::new(#text);
            }
        },
        numeric: false,
    })
}

/// Moves a path to the literal's place in the source without changing what it names.
fn at_literal(path: TokenStream, literal: &syn::LitStr) -> TokenStream {
    path.into_iter()
        .map(|mut token: TokenTree| {
            token.set_span(token.span().located_at(literal.span()));
            token
        })
        .collect()
}

/// Tells what a layout shows, or why `text` is neither a layout nor a name.
///
/// Nearly any text with a digit in it is a valid Go layout, so a misspelt name (`RFC3339nano`) and
/// another library's placeholders (`YYYY-01`) have to be told from the real thing.
fn check_layout(text: &str) -> Result<Parts, String> {
    let compiled = Layout::compile(text);
    let is_strftime = text.contains('%');
    let is_word = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let (distance, nearest) = nearest_name(text);

    if let Ok(layout) = &compiled {
        let has_letters = layout
            .literals()
            .any(|piece| piece.contains(|c: char| c.is_alphabetic() && !matches!(c, 'T' | 'Z')));
        let has_placeholder = layout.literals().any(|piece| {
            ["YY", "yy", "MM", "DD", "HH"]
                .iter()
                .any(|run| piece.contains(run))
        });
        if is_strftime || !has_letters || !(is_word || distance <= 2 || has_placeholder) {
            return Ok(layout.parts());
        }
    }

    let suggestion = Suggestion::new(text).filter(|_| !is_strftime && distance > 0);
    if !is_strftime && suggestion.is_none() && (is_word || distance <= 2) {
        return Err(format!(
            "unknown format `{text}`; the nearest is `{nearest}`"
        ));
    }
    let problem = match compiled {
        Err(LayoutError::UnknownDirective(at)) => {
            return Err(format!(
                "unknown strftime directive `{}`; a percent sign is `%%`",
                directive_at(text, at)
            ));
        }
        Err(LayoutError::NoElement) => format!("the layout `{text}` has no time element"),
        Err(error) => return Err(error.to_string()),
        Ok(_) => {
            format!("the layout `{text}` has placeholders that would be written as they stand")
        }
    };
    Err(match suggestion {
        Some(layout) => format!("{problem}; did you mean `{layout}`?"),
        None => format!(
            "{problem}; show how `Mon Jan 2 15:04:05 MST 2006` is written, as in `2006-01-02`, \
             or use strftime directives, as in `%Y-%m-%d`"
        ),
    })
}

/// The directive that starts at byte `at`, through its letter.
fn directive_at(pattern: &str, at: usize) -> &str {
    let rest =
        pattern[at + 1..].trim_start_matches(|c: char| c.is_ascii_digit() || "_-^#.:".contains(c));
    let letter_len = rest.chars().next().map_or(0, char::len_utf8);
    &pattern[at..pattern.len() - rest.len() + letter_len]
}

/// The built-in name closest to `text` and how many edits away it is, case and punctuation aside.
fn nearest_name(text: &str) -> (usize, &'static str) {
    let fold = |name: &str| -> Vec<char> {
        name.chars()
            .filter(|c| c.is_alphanumeric())
            .flat_map(char::to_lowercase)
            .collect()
    };
    let text = fold(text);
    if let Some((_, name)) = SYNONYMS.iter().find(|(synonym, _)| fold(synonym) == text) {
        return (0, name);
    }
    NAMED
        .iter()
        .map(|(name, ..)| (edit_distance(&text, &fold(name)), *name))
        .min_by_key(|(distance, _)| *distance)
        .expect("there are built-in formats")
}

fn edit_distance(from: &[char], to: &[char]) -> usize {
    let mut row: Vec<usize> = (0..=to.len()).collect();
    for (done, from_char) in from.iter().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], done + 1);
        for (index, to_char) in to.iter().enumerate() {
            let replaced = diagonal + usize::from(from_char != to_char);
            diagonal = row[index + 1];
            row[index + 1] = replaced.min(diagonal + 1).min(row[index] + 1);
        }
    }
    row[to.len()]
}

#[cfg(test)]
mod tests {
    use super::check_layout;

    #[test]
    fn mistakes_get_the_likely_fix() {
        for (text, fix) in [
            ("RFC3339nano", "nearest is `RFC3339Nano`"),
            ("rfc-3339", "nearest is `RFC3339`"),
            ("RFC 1123", "nearest is `RFC1123`"),
            ("base63", "nearest is `base64`"),
            ("unix_millis", "nearest is `unixmilli`"),
            ("ms", "nearest is `milli`"),
            ("YYYY-MM-DD", "did you mean `2006-01-02`?"),
            ("yyyyMMdd", "did you mean `20060102`?"),
            ("HH:MM:SS", "did you mean `15:04:05`?"),
            (
                "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
                "`2006-01-02T15:04:05.000Z07:00`",
            ),
            ("YYYY-01-02", "did you mean `2006-01-02`?"),
            ("2024-12-31", "reference time"),
            ("%Y-%Q", "directive `%Q`"),
            ("%Y%", "directive `%`"),
            ("%-é", "directive `%-é`"),
            ("%%", "no time element"),
            ("", "no time element"),
        ] {
            let message = check_layout(text).expect_err(text);
            assert!(message.contains(fix), "{text}: {message}");
        }
    }

    #[test]
    fn real_layouts_are_not_taken_for_mistakes() {
        for text in [
            "20060102",
            "January",
            "Jan2006",
            "T150405Z",
            "3pm",
            "15h04",
            "2006年1月2日",
            "%s",
            "2 of Jan",
            "%H",
        ] {
            assert!(check_layout(text).is_ok(), "{text}");
        }
    }
}
