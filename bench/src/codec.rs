//! Our side of the typed rows, with the type erased so that each row is written once.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;
use std::marker::PhantomData;

use anyhow::Result;
use bench_harness::OURS;
use bench_peers::Contender;
use bench_peers::typed::Shape;
use json_core::{JsonMarshal, JsonUnmarshalOwned, Options};

use crate::models::{
    canada, cdp_browser_protocol, citm_catalog, enums, events, golang_source, records, sparse,
    synthea_fhir, twitter,
};

/// json-core's calls for one type. Without `options` they are the free functions.
pub trait Codec {
    fn decoder<'a>(&self, input: &'a [u8], options: Option<Options>) -> Contender<'a>;

    /// Decodes through `Read`.
    fn reader<'a>(&self, input: &'a [u8]) -> Contender<'a>;

    fn decode(&self, input: &[u8], options: Option<&Options>) -> Result<Box<dyn Decoded>>;

    fn read(&self, input: &[u8]) -> Result<Box<dyn Decoded>>;
}

/// A value that a [`Codec`] decoded.
pub trait Decoded {
    fn encoder(&self, options: Option<Options>) -> Contender<'_>;

    fn encode(&self, options: Option<&Options>) -> json_core::Result<String>;

    fn merge(&mut self, input: &[u8]) -> json_core::Result<()>;

    /// The form in which values are compared, since the peers' types are twins of ours and not the same.
    fn debug_text(&self) -> String;
}

pub fn codec(shape: Shape) -> Box<dyn Codec> {
    match shape {
        Shape::Twitter => codec_of::<twitter::Twitter>(),
        Shape::CitmCatalog => codec_of::<citm_catalog::Catalog>(),
        Shape::Canada => codec_of::<canada::Canada>(),
        Shape::GolangSource => codec_of::<golang_source::Source>(),
        Shape::Records => codec_of::<Vec<records::Record>>(),
        Shape::Record => codec_of::<records::Record>(),
        Shape::Strings => codec_of::<citm_catalog::Names>(),
        Shape::Events => codec_of::<Vec<events::Event>>(),
        Shape::Timestamps => codec_of::<Vec<chrono::DateTime<chrono::Utc>>>(),
        Shape::Levels => codec_of::<Vec<enums::Level>>(),
        Shape::ExternalTag => codec_of::<Vec<enums::External>>(),
        Shape::InternalTag => codec_of::<Vec<events::Event>>(),
        Shape::AdjacentTag => codec_of::<Vec<enums::Adjacent>>(),
        Shape::Messages => codec_of::<Vec<enums::Message>>(),
        Shape::Scalars => codec_of::<Vec<enums::Scalar>>(),
        Shape::SyntheaFhir => codec_of::<synthea_fhir::Bundle>(),
        Shape::Protocol => codec_of::<cdp_browser_protocol::Protocol>(),
        Shape::Listings => codec_of::<Vec<sparse::Listing>>(),
        Shape::HashMaps => codec_of::<Vec<HashMap<String, u32>>>(),
        Shape::TreeMaps => codec_of::<Vec<BTreeMap<String, String>>>(),
        Shape::Digest => codec_of::<twitter::Digest>(),
    }
}

pub fn codec_of<T: Debug + JsonMarshal + JsonUnmarshalOwned + 'static>() -> Box<dyn Codec> {
    Box::new(PhantomData::<T>)
}

fn unmarshal<T: JsonUnmarshalOwned>(
    input: &[u8],
    options: Option<&Options>,
) -> json_core::Result<T> {
    match options {
        None => json_core::unmarshal(input),
        Some(options) => options.unmarshal(input),
    }
}

impl<T: Debug + JsonMarshal + JsonUnmarshalOwned + 'static> Codec for PhantomData<T> {
    fn decoder<'a>(&self, input: &'a [u8], options: Option<Options>) -> Contender<'a> {
        Contender::new(OURS, move || unmarshal::<T>(input, options.as_ref()))
    }

    fn reader<'a>(&self, input: &'a [u8]) -> Contender<'a> {
        Contender::new(OURS, move || json_core::unmarshal_read::<T>(input))
    }

    fn decode(&self, input: &[u8], options: Option<&Options>) -> Result<Box<dyn Decoded>> {
        Ok(Box::new(unmarshal::<T>(input, options)?))
    }

    fn read(&self, input: &[u8]) -> Result<Box<dyn Decoded>> {
        Ok(Box::new(json_core::unmarshal_read::<T>(input)?))
    }
}

impl<T: Debug + JsonMarshal + JsonUnmarshalOwned> Decoded for T {
    fn encoder(&self, options: Option<Options>) -> Contender<'_> {
        Contender::new(OURS, move || self.encode(options.as_ref()))
    }

    fn encode(&self, options: Option<&Options>) -> json_core::Result<String> {
        match options {
            None => json_core::marshal(self),
            Some(options) => options.marshal(self),
        }
    }

    fn merge(&mut self, input: &[u8]) -> json_core::Result<()> {
        json_core::unmarshal_into(input, self)
    }

    fn debug_text(&self) -> String {
        format!("{self:?}")
    }
}
