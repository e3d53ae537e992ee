//! Saves a typed value into the text that it came from.

use alloc::format;
use alloc::string::String;

use super::draft::size_limit;
use super::lessons::{Lessons, Reach};
use super::plan::{Versions, plan};
use super::text::{validated, with_placeholder, write};
use crate::error::{Error, ErrorKind, Result, Shown};
use crate::options::Options;
use crate::typed::traits::{JsonMarshal, JsonUnmarshalOwned};
use crate::value::convert::without_line;
use crate::wire::outline::Outline;

/// Each attempt reads the text back. Those that fail may read this many bytes, or be this many.
const RETRIED_BYTES: usize = 16 << 20;
const LEAST_RETRIES: usize = 64;
/// How often a text may read as another value before more is written.
const MOST_MISREADINGS: usize = 6;

/// Changes `text` so that it reads as `typed`, and rewrites only what differs from what it reads as
/// now.
///
/// All else stays as [`apply_to_text`](super::Patch::apply_to_text) leaves it. So do members that `T`
/// does not know, and a default that the text leaves out stays out. A name keeps its alias or case.
/// A text that is empty, or all comments, gets the value at its end.
///
/// ```
/// use json_core::{JsonMarshal, JsonUnmarshal, Options, patch};
///
/// #[derive(JsonMarshal, JsonUnmarshal)]
/// struct Settings {
///     port: u16,
///     verbose: bool,
/// }
///
/// let text = r#"{"port": 80 /* plain */, "theme": "dark"}"#;
/// let options = Options::new().allow_comments(true);
/// let mut settings: Settings = options.unmarshal(text)?;
/// settings.port = 8080;
/// let saved = patch::update_text(text, &settings, &options)?;
/// assert_eq!(saved, r#"{"port": 8080 /* plain */, "theme": "dark"}"#);
/// # Ok::<(), json_core::Error>(())
/// ```
///
/// # Errors
///
/// If `text` cannot be read as a `T` or edited, or `typed` cannot be written. The result is read
/// back before it is returned, so it is also an error if that would fail or give another value. So it
/// is if an array has changed so much that comments or unknown members might go to the wrong element.
pub fn update_text<T: JsonMarshal + JsonUnmarshalOwned>(
    text: &(impl AsRef<[u8]> + ?Sized),
    typed: &T,
    options: &Options,
) -> Result<String> {
    let reread = |text: &str, options: &Options| options.marshal(&options.unmarshal::<T>(text)?);
    let written = |options: &Options| options.marshal(typed);
    update(text.as_ref(), options, &written, reread)
}

/// `reread` gives what the type writes for the value that it reads from a text.
fn update(
    text: &[u8],
    options: &Options,
    written: &dyn Fn(&Options) -> Result<String>,
    reread: fn(&str, &Options) -> Result<String>,
) -> Result<String> {
    let unsorted = options.clone().multiline(false);
    // Hash maps and sets must be written in one order to be compared.
    let mut sorted = unsorted.clone().deterministic(true);
    let (filled, mut layout) = (with_placeholder(text), options.clone());
    let text = match (&filled, simdutf8::basic::from_utf8(text)) {
        // Reading it will validate it.
        (None, Ok(text)) => text,
        _ => validated(filled.as_deref().unwrap_or(text), options)?,
    };
    if filled.is_some() && !layout.get_multiline() {
        layout = layout.indent("  ");
    }
    // An alias is found by being refused as a duplicate.
    if sorted.get_allow_duplicate_names()
        && reread(text, &sorted.clone().allow_duplicate_names(false)).is_ok()
    {
        sorted = sorted.allow_duplicate_names(false);
    }
    let before = filled.is_none().then(|| reread(text, &sorted));
    let before = before.transpose()?;
    let after = written(&sorted)?;
    if before.as_ref() == Some(&after) {
        return Ok(text.into());
    }
    let unsorted = Some(written(&unsorted)?).filter(|unsorted| *unsorted != after);
    let (own, wanted) = (Outline::new(text), Outline::new(&after));
    let [before, unsorted] = [&before, &unsorted].map(|text| text.as_deref().map(Outline::new));
    let versions = Versions {
        before: before.as_ref().map(Outline::root),
        after: wanted.root(),
        unsorted: unsorted.as_ref().unwrap_or(&wanted).root(),
        is_bare: false,
    };

    let (mut lessons, mut cause) = (Lessons::default(), String::new());
    let given = text.len() + after.len();
    let limit = size_limit(given, options);
    let mut retries = LEAST_RETRIES.max(RETRIED_BYTES / given);
    for reach in Reach::ALL {
        let mut misreadings = 0;
        lessons.reach = reach;
        loop {
            let draft = match plan(text, own.root(), versions, &lessons) {
                Err(_) if reach == Reach::Arrays => break,
                draft => draft?,
            };
            let edited = write(&draft, text, own.root().text, &layout, given, limit)?;
            let outcome = reread(&edited, &sorted);
            let is_news = match &outcome {
                Ok(reread) => {
                    misreadings += 1;
                    match lessons.learn_from_text(reread, wanted.root()) {
                        Some(is_news) => is_news && misreadings < MOST_MISREADINGS,
                        None => return Ok(edited),
                    }
                }
                Err(error) => {
                    let pointer = Shown(error.pointer().as_str());
                    cause = format!(": at \"{pointer}\", {}", error.reason());
                    lessons.learn_from_error(error)
                }
            };
            retries = retries.saturating_sub(1);
            if is_news && retries > 0 {
                continue;
            }
            // A type need not read all that it writes. This also refuses a value that is not valid.
            let round_trip = reread(&after, &sorted).map_err(without_line)?;
            let settled = Outline::new(&round_trip);
            let difference = |text: &str| Lessons::default().learn_from_text(text, settled.root());
            if outcome.is_ok_and(|text| difference(&text).is_none()) {
                return Ok(edited);
            }
            break;
        }
    }
    let message = "beside its other members, the text would not read as the value to be saved";
    let message = format!("{message}{cause}");
    Err(Error::new(ErrorKind::InvalidValue, message))
}
