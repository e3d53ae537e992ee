//! Saves a typed value into the text that it came from.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::plan::{Plan, Reach, Spellings, Versions};
use super::text::{edit, validated};
use crate::error::{Error, ErrorKind, Result, Shown};
use crate::options::Options;
use crate::pointer::Pointer;
use crate::typed::traits::{JsonMarshal, JsonUnmarshalOwned};
use crate::value::{Value, without_line};

/// Each search for another spelling of a name reads the text twice. This many bytes may go to that,
/// and at least this many searches.
const SEARCHED_BYTES: usize = 8 << 20;
const LEAST_SEARCHES: usize = 32;

/// Changes `text` so that it reads as `typed`, and rewrites only what differs from what it reads as
/// now.
///
/// All else stays as [`apply_to_text`](super::Patch::apply_to_text) leaves it. So do members that `T`
/// does not know, and a default that the text leaves out stays out. A name keeps its alias or case.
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
/// back before it is returned, so it is also an error if that would fail or give another value.
pub fn update_text<T: JsonMarshal + JsonUnmarshalOwned>(
    text: &(impl AsRef<[u8]> + ?Sized),
    typed: &T,
    options: &Options,
) -> Result<String> {
    let subject = Subject {
        written: &|options| options.to_value(typed),
        reread: |text, options| options.to_value(&options.unmarshal::<T>(text)?),
        // Hash sets must be written in one order to be compared.
        options: options.clone().deterministic(true),
    };
    subject.update(validated(text.as_ref(), options)?, options)
}

/// The value to save, and its type.
struct Subject<'a> {
    written: &'a dyn Fn(&Options) -> Result<Value>,
    /// What the type writes for the value that it reads from a text.
    reread: fn(&str, &Options) -> Result<Value>,
    options: Options,
}

impl Subject<'_> {
    fn update(&self, text: &str, options: &Options) -> Result<String> {
        let before = &(self.reread)(text, &self.options)?;
        let (sorted, unsorted) = ((self.written)(&self.options)?, (self.written)(options)?);
        let after = if unsorted == sorted {
            &unsorted
        } else {
            &sorted
        };
        if before == after {
            return Ok(text.into());
        }
        let versions = Versions {
            text: &as_it_stands(options).unmarshal(text)?,
            before,
            after,
        };
        // A type need not read all that it writes. This also refuses a value that is not valid.
        let round_trip = self.round_trip(after)?;
        let is_saved = |reread: &Value| reread == after || *reread == round_trip;
        let spellings = self.spellings(versions, LEAST_SEARCHES.max(SEARCHED_BYTES / text.len()));
        // What is a float here was written as one.
        let layout = options.clone().format_float_with_point(true);
        let attempt = |text: &str, versions: Versions<'_>, reach| {
            let edited = edit(text, &Plan::new(versions, reach, &spellings).patch, &layout)?;
            Ok::<_, Error>(((self.reread)(&edited, &self.options), edited))
        };
        let mut misses = Vec::new();
        for reach in [
            Reach::Changes,
            Reach::NewObjects,
            Reach::Siblings,
            Reach::Arrays,
        ] {
            match attempt(text, versions, reach)? {
                (Ok(reread), edited) if is_saved(&reread) => return Ok(edited),
                miss => misses.push((reach, miss)),
            }
        }
        // A member that was unknown to the old variant may mean something to the new one.
        let mut message = String::from(
            "beside its other members, the text would not read as the value to be saved",
        );
        for (reach, (reread, edited)) in misses {
            let before = match &reread {
                Ok(reread) => reread,
                Err(error) if reach == Reach::Arrays => {
                    message += &format!(
                        ": at \"{}\", {}",
                        Shown(error.pointer().as_str()),
                        error.reason()
                    );
                    break;
                }
                Err(_) => continue,
            };
            let text = &as_it_stands(options).unmarshal(&edited)?;
            if let (Ok(reread), edited) = attempt(
                &edited,
                Versions {
                    text,
                    before,
                    after,
                },
                reach,
            )? && is_saved(&reread)
            {
                return Ok(edited);
            }
        }
        Err(Error::new(ErrorKind::InvalidValue, message))
    }

    fn round_trip(&self, value: &Value) -> Result<Value> {
        let text = as_it_stands(&self.options).marshal(value)?;
        (self.reread)(&text, &self.options).map_err(without_line)
    }

    /// Learns the text's own spellings of the names that change, by asking the type: a name that is
    /// added beside another for the same field is refused, at whichever of the two comes later.
    fn spellings(&self, versions: Versions<'_>, most_searches: usize) -> Spellings {
        let mut spellings = Spellings::new();
        for _ in 0..most_searches {
            let Some((path, other)) = self.respelled_name(versions, &spellings) else {
                break;
            };
            let (depth, name) = (path.tokens().count() - 1, path.last_token());
            let known = spellings.entry((depth, name.unwrap_or_default().into()));
            if !known.or_default().insert(other) {
                break;
            }
        }
        spellings
    }

    /// A member that the text seems to lack, and the name under which it has it.
    fn respelled_name(
        &self,
        versions: Versions<'_>,
        known: &Spellings,
    ) -> Option<(Pointer, String)> {
        let plan = Plan::new(versions, Reach::Probe, known);
        let mut probe = plan.may_be_respelled.then(|| versions.text.clone())?;
        plan.patch.apply_with(&mut probe, &self.options).ok()?;
        let path = self.first_duplicate(&probe)?;
        let (name, members) = (path.last_token()?, probe.pointer_mut(path.parent()?)?);
        let members = members.as_object_mut()?;
        let value = members.remove(&name)?;
        members.shift_insert(0, name.into_owned(), value);
        let other = self.first_duplicate(&probe)?.last_token()?.into_owned();
        Some((path, other))
    }

    fn first_duplicate(&self, value: &Value) -> Option<Pointer> {
        let text = as_it_stands(&self.options).marshal(value).ok()?;
        let strict = self.options.clone().allow_duplicate_names(false);
        let error = (self.reread)(&text, &strict).err()?;
        (error.kind() == ErrorKind::DuplicateName).then(|| error.pointer().clone())
    }
}

/// Options that accept the text that `options` do, and read or write a `Value` just as it is.
fn as_it_stands(options: &Options) -> Options {
    Options::new()
        .allow_comments(true)
        .allow_trailing_commas(true)
        .allow_duplicate_names(true)
        .allow_invalid_utf8(true)
        .format_float_with_point(true)
        .merge_with_legacy_semantics(options.get_merge_with_legacy_semantics())
        .max_depth(options.get_max_depth())
        .max_value_bytes(usize::MAX)
}
