//! Decoding into, and encoding from, the types in [`models`](crate::models).

use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};
use chrono::{DateTime, Utc};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::models::{
    canada, cdp_browser_protocol, citm_catalog, enums, events, golang_source, records, sparse,
    synthea_fhir, twitter,
};
use crate::{Contender, DESER, JSONY, SERDE_JSON, SIMD_JSON, SONIC_RS, compare};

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
    Levels,
    ExternalTag,
    InternalTag,
    AdjacentTag,
    Messages,
    Scalars,
    SyntheaFhir,
    Protocol,
    Listings,
    HashMaps,
    TreeMaps,
    Digest,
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

    /// Checks that every peer, having decoded `input`, writes the same JSON value.
    fn check_round_trips(&self, input: &[u8]) -> Result<()>;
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
        Shape::Levels => all::<Vec<enums::Level>>(),
        Shape::ExternalTag => all::<Vec<enums::External>>(),
        Shape::InternalTag => all::<Vec<events::Event>>(),
        Shape::AdjacentTag => all::<Vec<enums::Adjacent>>(),
        Shape::Messages => all::<Vec<enums::Message>>(),
        Shape::Scalars => all::<Vec<enums::Scalar>>(),
        Shape::SyntheaFhir => all::<synthea_fhir::Bundle>(),
        Shape::Protocol => all::<cdp_browser_protocol::Protocol>(),
        Shape::Listings => all::<Vec<sparse::Listing>>(),
        Shape::HashMaps => all::<Vec<HashMap<String, u32>>>(),
        Shape::TreeMaps => all::<Vec<BTreeMap<String, String>>>(),
        Shape::Digest => all::<twitter::Digest>(),
    }
}

/// simd-json overwrites its input, so it pays for a copy; in return it keeps its buffers between calls.
pub(crate) struct Scratch {
    input: Vec<u8>,
    buffers: Option<simd_json::Buffers>,
}

impl Scratch {
    pub const fn new() -> Self {
        Self {
            input: Vec::new(),
            buffers: None,
        }
    }
}

pub(crate) struct Library<T> {
    pub name: &'static str,
    pub decode: fn(&[u8], &mut Scratch) -> Result<T>,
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

/// A type that every peer can read and write.
pub(crate) trait Model:
    Serialize
    + DeserializeOwned
    + deser::Serialize
    + deser::de::DeserializeOwned
    + jsony::ToJson
    + for<'a> jsony::FromJson<'a>
{
}

impl<T> Model for T where
    T: Serialize
        + DeserializeOwned
        + deser::Serialize
        + deser::de::DeserializeOwned
        + jsony::ToJson
        + for<'a> jsony::FromJson<'a>
{
}

fn all<T: Model + Debug + 'static>() -> Box<dyn Peers> {
    Box::new(Libraries::<T> {
        list: libraries(),
        reference: 1,
    })
}

pub(crate) fn libraries<T: Model>() -> Vec<Library<T>> {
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
    let deser = Library::<T> {
        name: DESER,
        decode: |input, _| Ok(deser_json::from_slice(input)?),
        encode: |value| Ok(deser_json::to_string(value)?.into_bytes()),
    };
    vec![serde_json(), sonic_rs, simd_json, jsony, deser]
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

    fn check_round_trips(&self, input: &[u8]) -> Result<()> {
        self.list.iter().try_for_each(|library| {
            let value = (library.decode)(input, &mut Scratch::new())?;
            compare::same_json(input, &(library.encode)(&value)?)
                .with_context(|| format!("{} changed the value", library.name))
        })
    }
}
