//! Decoding into, and encoding from, the types in [`models`](crate::models).

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};
use chrono::{DateTime, Utc};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::models::{canada, citm_catalog, events, golang_source, records, twitter};
use crate::{Contender, JSONY, SERDE_JSON, SIMD_JSON, SONIC_RS, compare};

/// Names the Rust type that an input is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Twitter,
    CitmCatalog,
    Canada,
    GolangSource,
    Records,
    Record,
    /// A `BTreeMap` of strings.
    Strings,
    /// A `Vec` of internally tagged enums. Only serde_json takes part.
    Events,
    /// A `Vec` of chrono's `DateTime<Utc>`. Only serde_json takes part.
    Timestamps,
}

/// What the peers can do with one [`Shape`]. serde_json comes first in every list.
pub trait Peers {
    /// Contenders that decode `input`.
    fn decoders<'a>(&self, input: &'a [u8]) -> Vec<Contender<'a>>;

    /// Contenders that encode the value that `input` holds.
    fn encoders(&self, input: &[u8]) -> Result<Vec<Contender<'static>>>;

    /// Checks that every peer decodes `input` to the value whose `Debug` text is `ours`.
    /// Returns a remark if serde_json misrounded floats.
    fn check_decoded(&self, input: &[u8], ours: &str) -> Result<Option<String>>;

    /// Checks that `ours`, and what every peer writes, decodes to the value that `input` holds.
    fn check_encoded(&self, input: &[u8], ours: &[u8]) -> Result<()>;
}

/// The peers for `shape`.
#[inline(never)]
pub fn peers(shape: Shape) -> Box<dyn Peers> {
    match shape {
        Shape::Twitter => all::<twitter::Twitter>(),
        Shape::CitmCatalog => all::<citm_catalog::Catalog>(),
        Shape::Canada => all::<canada::Canada>(),
        Shape::GolangSource => all::<golang_source::Source>(),
        Shape::Records => all::<Vec<records::Record>>(),
        Shape::Record => all::<records::Record>(),
        Shape::Strings => all::<BTreeMap<String, String>>(),
        Shape::Events => only_serde_json::<Vec<events::Event>>(),
        Shape::Timestamps => only_serde_json::<Vec<DateTime<Utc>>>(),
    }
}

/// simd-json overwrites its input, so it pays for a copy; in return it keeps its buffers between calls.
struct Scratch {
    input: Vec<u8>,
    buffers: Option<simd_json::Buffers>,
}

impl Scratch {
    const fn new() -> Self {
        Self {
            input: Vec::new(),
            buffers: None,
        }
    }
}

struct Library<T> {
    name: &'static str,
    decode: fn(&[u8], &mut Scratch) -> Result<T>,
    encode: fn(&T) -> Result<Vec<u8>>,
}

struct Libraries<T> {
    list: Vec<Library<T>>,
    /// The index of one that reads this type's floats exactly.
    reference: usize,
}

fn serde_json<T: Serialize + DeserializeOwned>() -> Library<T> {
    Library {
        name: SERDE_JSON,
        decode: |input, _| Ok(serde_json::from_slice(input)?),
        encode: |value| Ok(serde_json::to_vec(value)?),
    }
}

fn only_serde_json<T: Debug + Serialize + DeserializeOwned + 'static>() -> Box<dyn Peers> {
    Box::new(Libraries::<T> {
        list: vec![serde_json()],
        reference: 0,
    })
}

fn all<T>() -> Box<dyn Peers>
where
    T: Debug + Serialize + DeserializeOwned + jsony::ToJson + for<'a> jsony::FromJson<'a> + 'static,
{
    let sonic_rs = Library::<T> {
        name: SONIC_RS,
        decode: |input, _| Ok(sonic_rs::from_slice(input)?),
        encode: |value| Ok(sonic_rs::to_vec(value)?),
    };
    let simd_json = Library::<T> {
        name: SIMD_JSON,
        decode: |input, scratch| {
            input.clone_into(&mut scratch.input);
            let buffers = scratch
                .buffers
                .get_or_insert_with(|| simd_json::Buffers::new(input.len()));
            Ok(simd_json::serde::from_slice_with_buffers(
                &mut scratch.input,
                buffers,
            )?)
        },
        encode: |value| Ok(simd_json::to_vec(value)?),
    };
    let jsony = Library::<T> {
        name: JSONY,
        decode: |input, _| jsony::from_json_bytes(input).map_err(|error| anyhow!("{error}")),
        encode: |value| Ok(jsony::to_json(value).into_bytes()),
    };
    Box::new(Libraries {
        list: vec![serde_json(), sonic_rs, simd_json, jsony],
        reference: 1,
    })
}

impl<T> Libraries<T> {
    fn value_of(&self, input: &[u8]) -> Result<T> {
        (self.list[self.reference].decode)(input, &mut Scratch::new())
    }
}

impl<T: Debug + 'static> Peers for Libraries<T> {
    fn decoders<'a>(&self, input: &'a [u8]) -> Vec<Contender<'a>> {
        let decoder = |&Library { name, decode, .. }: &Library<T>| {
            let mut scratch = Scratch::new();
            Contender::new(name, move || decode(input, &mut scratch))
        };
        self.list.iter().map(decoder).collect()
    }

    fn encoders(&self, input: &[u8]) -> Result<Vec<Contender<'static>>> {
        let value = Rc::new(self.value_of(input)?);
        let encoder = |&Library { name, encode, .. }: &Library<T>| {
            let value = Rc::clone(&value);
            Contender::new(name, move || encode(&value))
        };
        Ok(self.list.iter().map(encoder).collect())
    }

    fn check_decoded(&self, input: &[u8], ours: &str) -> Result<Option<String>> {
        let mut remark = None;
        for (index, Library { name, decode, .. }) in self.list.iter().enumerate() {
            let theirs = format!("{:?}", decode(input, &mut Scratch::new())?);
            let may_misround = *name == SERDE_JSON
                && index != self.reference
                && !compare::serde_json_rounds_correctly();
            let misrounded = compare::same_debug_text(ours, &theirs, may_misround)
                .with_context(|| format!("{name} decoded another value"))?;
            if misrounded > 0 {
                remark = Some(format!("{name} misrounds {misrounded} floats"));
            }
        }
        Ok(remark)
    }

    fn check_encoded(&self, input: &[u8], ours: &[u8]) -> Result<()> {
        let value = self.value_of(input)?;
        let wanted = format!("{value:?}");
        let check = |name: &str, output: &[u8]| {
            self.value_of(output)
                .and_then(|again| compare::same_debug_text(&wanted, &format!("{again:?}"), false))
                .with_context(|| format!("{name} encoded another value"))
        };
        for library in &self.list {
            check(library.name, &(library.encode)(&value)?)?;
        }
        check("json-core", ours).map(drop)
    }
}
