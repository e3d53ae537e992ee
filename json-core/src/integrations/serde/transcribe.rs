//! Writes what a human-readable serde format holds as JSON.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::as_serde::{Recursion, to_de};
use super::conventions::{CONVENTIONS, Convention, Habits, NUMBER, RAW_VALUE, TOML_DATE_TIME};
use super::probe::{Ask, LONGEST_LEAD, Probe};
use crate::error::{Error, ErrorKind};
use crate::options::Options;
use crate::text::{Encoder, Token, quote};

#[derive(Default)]
pub(super) struct Transcript {
    pub(super) text: Vec<u8>,
    /// Bytes that are the whole value. They may be its JSON, from a binary format by way of serde's buffer.
    pub(super) whole_bytes: Option<Vec<u8>>,
    /// Whether any number may have been through an `f64`.
    pub(super) has_floats: bool,
}

pub(super) fn transcribe<'de, D: Deserializer<'de>>(
    deserializer: D,
    probe: Probe,
) -> Result<Transcript, D::Error> {
    let (mut text, mut found, habits) = (Vec::new(), Transcript::default(), Habits::of::<D>());
    found.has_floats = habits.is_tree;
    let mut scribe = Scribe {
        enc: Encoder::from_vec(&mut text, &Options::new()),
        found: &mut found,
        recursion: Recursion::new(),
        habits,
        probe,
        tag: None,
    };
    // serde_json hands over its text, if it has its `raw_value` feature. But the text of a key has
    // quotes, even where the key is a number.
    if habits.takes_hints && !scribe.probe.is_short_scalar() {
        let (scribe, lead, ask) = (&mut scribe, Some(""), Ask::Any);
        deserializer.deserialize_newtype_struct(RAW_VALUE, Part { scribe, lead, ask })?;
    } else {
        scribe.whole(deserializer)?;
    }
    drop(scribe);
    if found.text.is_empty() {
        found.text = text;
    }
    Ok(found)
}

struct Scribe<'a> {
    enc: Encoder<'a>,
    found: &'a mut Transcript,
    recursion: Recursion,
    habits: Habits,
    probe: Probe,
    /// The string just written, in quotes, if it may be a tag.
    tag: Option<String>,
}

impl<'a> Scribe<'a> {
    /// The value after this lead, if there is one.
    fn part<'s>(&'s mut self, lead: Option<&'s str>) -> Part<'s, 'a> {
        let lead = lead.filter(|lead| self.habits.takes_hints && lead.len() <= LONGEST_LEAD);
        let answer = lead.and_then(|lead| self.probe.ask(lead));
        let (scribe, ask) = (self, answer.unwrap_or(Ask::Any));
        Part { scribe, lead, ask }
    }

    /// The outermost value. Not every format has options there, so it is asked for one only if need be.
    fn whole<'de, D: Deserializer<'de>>(&mut self, deserializer: D) -> Result<(), D::Error> {
        let part = self.part(Some(""));
        match part.ask != Ask::Any && part.scribe.probe.is_nullable() {
            true => part.deserialize(deserializer),
            false => part.visit_some(deserializer),
        }
    }

    fn write<E: de::Error>(&mut self, token: Token<'_>) -> Result<(), E> {
        self.enc.write_token(token).map_err(to_de)
    }

    fn write_posed<E: de::Error>(&mut self, convention: Convention, text: &str) -> Result<(), E> {
        match convention {
            NUMBER => return self.write(Token::Number(text)),
            TOML_DATE_TIME => return self.write(Token::String(text)),
            _ => self.found.text = text.into(),
        }
        Ok(())
    }

    /// Adds the pointer to the error of a format that lacks what it was asked for.
    #[cold]
    fn blame<E: de::Error>(&mut self, error: E) -> E {
        // The encoder points at the last value that it has written.
        let _ = self.enc.write_token(Token::Null);
        to_de(Error::new(ErrorKind::WrongKind, error.to_string()).at(self.enc.pointer(), 0))
    }
}

/// One value, which is to be asked for as `ask`.
struct Part<'s, 'a> {
    scribe: &'s mut Scribe<'a>,
    lead: Option<&'s str>,
    ask: Ask,
}

impl<'de> DeserializeSeed<'de> for Part<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.scribe.recursion.check().map_err(to_de)?;
        match self.ask {
            Ask::Any | Ask::Object => deserializer.deserialize_any(self),
            // Whether `null` will do is for the type to say.
            _ => deserializer.deserialize_option(self),
        }
    }
}

macro_rules! scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, value: $type) -> Result<(), E> {
            self.scribe.enc.marshal(&value).map_err(to_de)
        }
    )*};
}

/// A float keeps a fraction or an exponent, or a rounded integer could pass for an exact one.
macro_rules! floats {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, value: $type) -> Result<(), E> {
            self.scribe.found.has_floats = true;
            match value.is_finite() {
                true => self.scribe.write(Token::Number(&format!("{value:?}"))),
                false => self.scribe.enc.marshal(&value).map_err(to_de),
            }
        }
    )*};
}

impl<'de> Visitor<'de> for Part<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.ask {
            Ask::Any => "a value that JSON can hold",
            Ask::Bool => "a boolean",
            Ask::Unsigned | Ask::Signed => "an integer",
            Ask::Float => "a number",
            Ask::String => "a string",
            Ask::List => "an array",
            Ask::Object => "an object",
        })
    }

    scalars! {
        visit_bool: bool, visit_u64: u64, visit_i64: i64, visit_u128: u128, visit_i128: i128
    }
    floats!(visit_f32: f32, visit_f64: f64);

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        const LONGEST_TAG: usize = 48;
        if self.ask == Ask::String && self.scribe.enc.depth() == 1 && text.len() <= LONGEST_TAG {
            self.scribe.tag = quote(text).ok();
        }
        self.scribe.write(Token::String(text))
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<(), E> {
        if self.scribe.enc.depth() == 0 {
            self.scribe.found.whole_bytes = Some(bytes.into());
        }
        self.scribe.enc.marshal(bytes).map_err(to_de)
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.scribe.write(Token::Null)
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        self.visit_unit()
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<(), D::Error> {
        let Self { scribe, lead, ask } = self;
        scribe.recursion.check().map_err(to_de)?;
        let start = scribe.enc.offset();
        let part = Part { scribe, lead, ask };
        let outcome = match ask {
            Ask::Any => return inner.deserialize_any(part),
            Ask::Object => return inner.deserialize_map(part),
            Ask::Bool => inner.deserialize_bool(part),
            Ask::Unsigned => inner.deserialize_u64(part),
            Ask::Signed => inner.deserialize_i64(part),
            Ask::Float => inner.deserialize_f64(part),
            Ask::String => inner.deserialize_string(part),
            Ask::List => inner.deserialize_seq(part),
        };
        match outcome {
            Err(error) if scribe.enc.offset() == start => Err(scribe.blame(error)),
            outcome => outcome,
        }
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<(), D::Error> {
        self.scribe.recursion.check().map_err(to_de)?;
        match (self.lead, self.ask) {
            (Some(""), Ask::Any) => self.scribe.whole(inner),
            _ => self.visit_some(inner),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<(), A::Error> {
        let Self { scribe, lead, ask } = self;
        let lead = lead.filter(|_| ask == Ask::List);
        let lead = lead.map(|lead| [lead, "["].concat());
        scribe.write(Token::BeginArray)?;
        while (elements.next_element_seed(scribe.part(lead.as_deref()))?).is_some() {}
        scribe.write(Token::EndArray)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let Self { scribe, lead, ask } = self;
        let key = Key {
            is_text: lead == Some("") && ask == Ask::Object,
        };
        let mut name = members.next_key_seed(key)?;
        let is_named = |convention: &Convention| name.as_deref() == Some(convention);
        match CONVENTIONS.into_iter().find(is_named) {
            Some(convention) if scribe.habits.takes_hints => {
                if members.next_value_seed(Posing(scribe, convention))? {
                    return Ok(());
                }
                name = members.next_key_seed(key)?;
            }
            Some(convention) if scribe.habits.buffers == Some(convention) => {
                return scribe.write_posed(convention, &members.next_value::<String>()?);
            }
            _ => scribe.write(Token::BeginObject)?,
        }
        // What a member holds may depend on a tag before it. Only in the outermost object, which is
        // all of a query or a form, is that worth a second question.
        let (mut tags, is_outermost) = (String::new(), lead == Some(""));
        while let Some(text) = name {
            scribe.write(Token::String(&text))?;
            let quoted = lead.and_then(|_| quote(&text).ok());
            let lead_after = |tags: &str| Some([lead?, "{", tags, quoted.as_ref()?, ":"].concat());
            let plain = lead_after("");
            let tagged;
            let mut part = scribe.part(plain.as_deref());
            if let Some(lead) = part.lead.filter(|_| is_outermost && part.ask == Ask::Any)
                && part.scribe.probe.ask(lead).is_none()
            {
                tagged = lead_after(&tags).unwrap_or_default();
                (part.lead, part.ask) = (Some(&*tagged), part.scribe.probe.insist(&tagged));
            }
            members.next_value_seed(part)?;
            if let (Some(name), Some(tag)) = (&quoted, scribe.tag.take())
                && tags.len() + name.len() + tag.len() < LONGEST_LEAD
            {
                tags.extend([name, ":", &tag, ","]);
            }
            name = members.next_key_seed(key)?;
        }
        scribe.write(Token::EndObject)
    }
}

/// The value under the name of a [`Convention`], which the input may have spelled too. A format
/// knows an option among its own values, but a convention is a bare string. It gives whether it was.
struct Posing<'s, 'a>(&'s mut Scribe<'a>, Convention);

impl<'s, 'a> Posing<'s, 'a> {
    fn begin_object<E: de::Error>(self) -> Result<Part<'s, 'a>, E> {
        self.0.write(Token::BeginObject)?;
        self.0.write(Token::String(self.1))?;
        Ok(self.0.part(None))
    }
}

impl<'de> DeserializeSeed<'de> for Posing<'_, '_> {
    type Value = bool;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<bool, D::Error> {
        deserializer.deserialize_option(self)
    }
}

impl<'de> Visitor<'de> for Posing<'_, '_> {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an option or a string")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<bool, E> {
        match self.1 {
            RAW_VALUE if self.0.enc.depth() > 0 => {
                self.begin_object()?.visit_str(text).map(|()| false)
            }
            convention => self.0.write_posed(convention, text).map(|()| true),
        }
    }

    fn visit_none<E: de::Error>(self) -> Result<bool, E> {
        self.begin_object()?.visit_none().map(|()| false)
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<bool, D::Error> {
        self.begin_object()?.deserialize(inner).map(|()| false)
    }
}

/// A key as a name. Some formats have other keys than strings, and some give none unless asked for text.
#[derive(Clone, Copy)]
struct Key {
    is_text: bool,
}

impl<'de> DeserializeSeed<'de> for Key {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        match self.is_text {
            true => deserializer.deserialize_str(self),
            false => deserializer.deserialize_any(self),
        }
    }
}

macro_rules! names {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, key: $type) -> Result<String, E> {
            Ok(key.to_string())
        }
    )*};
}

impl Visitor<'_> for Key {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string or an integer as a key")
    }

    names!(visit_str: &str, visit_u64: u64, visit_i64: i64, visit_u128: u128, visit_i128: i128);
}
