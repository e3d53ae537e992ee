//! The public benchmark files, and the inputs made from them.

use std::path::PathBuf;
use std::{env, fmt, fs};

use anyhow::{Context, Result};
use bench_peers::typed::Shape;

use crate::{everyday, generate};

/// A JSON text that rows work on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Twitter,
    CitmCatalog,
    Canada,
    GolangSource,
    Records,
    /// The first of the records.
    Small,
    /// Twitter with its names sorted, so that members do not come in the order of the fields.
    SortedNames,
    /// 4,000 of Twitter's statuses drawn at random: too long for a branch predictor to learn.
    RandomStatuses,
    StringUnicode,
    StringEscaped,
    EventsTagFirst,
    EventsTagLast,
    Timestamps,
    /// Twitter without its whitespace.
    CompactTwitter,
    /// Twitter, read as a type that skips most of it.
    FewFields,
    EnumNames,
    ExternalTag,
    InternalTag,
    LateInternalTag,
    AdjacentTag,
    UntaggedStructs,
    UntaggedScalars,
    SyntheaFhir,
    CdpBrowserProtocol,
    Sparse,
    HashMaps,
    TreeMaps,
}

impl Input {
    /// The five large files.
    pub const LARGE: [Self; 5] = [
        Self::Twitter,
        Self::CitmCatalog,
        Self::Canada,
        Self::GolangSource,
        Self::Records,
    ];
    /// The large files and the small record.
    pub const TYPED: [Self; 6] = [
        Self::Twitter,
        Self::CitmCatalog,
        Self::Canada,
        Self::GolangSource,
        Self::Records,
        Self::Small,
    ];
    /// The two files of long strings.
    pub const STRINGS: [Self; 2] = [Self::StringUnicode, Self::StringEscaped];

    /// The name of its rows.
    pub fn name(self) -> &'static str {
        match self {
            Self::Twitter => "twitter",
            Self::CitmCatalog => "citm_catalog",
            Self::Canada => "canada",
            Self::GolangSource => "golang_source",
            Self::Records => "records",
            Self::Small => "small",
            Self::SortedNames => "sorted_names",
            Self::RandomStatuses => "random_statuses",
            Self::StringUnicode => "string_unicode",
            Self::StringEscaped => "string_escaped",
            Self::EventsTagFirst => "tag_first",
            Self::EventsTagLast => "tag_last",
            Self::Timestamps => "timestamps",
            Self::CompactTwitter => "compact_twitter",
            Self::FewFields => "few_fields",
            Self::EnumNames => "enum_names",
            Self::ExternalTag => "external_tag",
            Self::InternalTag => "internal_tag",
            Self::LateInternalTag => "late_internal_tag",
            Self::AdjacentTag => "adjacent_tag",
            Self::UntaggedStructs => "untagged_structs",
            Self::UntaggedScalars => "untagged_scalars",
            Self::SyntheaFhir => "synthea_fhir",
            Self::CdpBrowserProtocol => "cdp_browser_protocol",
            Self::Sparse => "sparse",
            Self::HashMaps => "hash_maps",
            Self::TreeMaps => "tree_maps",
        }
    }

    /// The type that it is read as.
    pub fn shape(self) -> Shape {
        match self {
            Self::Twitter | Self::SortedNames | Self::RandomStatuses => Shape::Twitter,
            Self::CitmCatalog => Shape::CitmCatalog,
            Self::Canada => Shape::Canada,
            Self::GolangSource => Shape::GolangSource,
            Self::Records => Shape::Records,
            Self::Small => Shape::Record,
            Self::StringUnicode | Self::StringEscaped => Shape::Strings,
            Self::EventsTagFirst | Self::EventsTagLast => Shape::Events,
            Self::Timestamps => Shape::Timestamps,
            Self::CompactTwitter => Shape::Twitter,
            Self::FewFields => Shape::Digest,
            Self::EnumNames => Shape::Levels,
            Self::ExternalTag => Shape::ExternalTag,
            Self::InternalTag => Shape::InternalTag,
            Self::LateInternalTag => Shape::InternalTag,
            Self::AdjacentTag => Shape::AdjacentTag,
            Self::UntaggedStructs => Shape::Messages,
            Self::UntaggedScalars => Shape::Scalars,
            Self::SyntheaFhir => Shape::SyntheaFhir,
            Self::CdpBrowserProtocol => Shape::Protocol,
            Self::Sparse => Shape::Listings,
            Self::HashMaps => Shape::HashMaps,
            Self::TreeMaps => Shape::TreeMaps,
        }
    }

    /// Reads or makes the text. A row that passes on the error for a missing folder is skipped.
    pub fn load(self) -> Result<Vec<u8>> {
        Ok(match self {
            Self::Records if folder().is_err() => generate::records(10_000),
            Self::Small => sonic_rs::get(&Self::Records.load()?[..], [0])?
                .as_raw_str()
                .into(),
            Self::SortedNames => {
                let sorted: serde_json::Value = sonic_rs::from_slice(&Self::Twitter.load()?)?;
                serde_json::to_vec_pretty(&sorted)?
            }
            Self::RandomStatuses => random_statuses(&Self::Twitter.load()?, 4_000)?,
            Self::EventsTagFirst => generate::events(10_000, generate::Tag::First),
            Self::EventsTagLast => generate::events(10_000, generate::Tag::Last),
            Self::Timestamps => generate::timestamps(10_000),
            Self::CompactTwitter => bench_peers::untyped::compacted(&Self::Twitter.load()?)?,
            Self::FewFields => Self::Twitter.load()?,
            Self::EnumNames => everyday::levels(50_000),
            Self::ExternalTag => everyday::externally_tagged(20_000),
            Self::InternalTag => Self::EventsTagFirst.load()?,
            Self::LateInternalTag => Self::EventsTagLast.load()?,
            Self::AdjacentTag => everyday::adjacently_tagged(20_000),
            Self::UntaggedStructs => everyday::messages(10_000),
            Self::UntaggedScalars => everyday::scalars(50_000),
            Self::SyntheaFhir => rename_mixed_arrays(self.read_file()?)?,
            Self::Sparse => everyday::listings(4_000),
            Self::HashMaps => everyday::small_maps(10_000, "u32"),
            Self::TreeMaps => everyday::small_maps(10_000, "String"),
            _ => self.read_file()?,
        })
    }

    fn read_file(self) -> Result<Vec<u8>> {
        let path = folder()?.join(self.name()).with_extension("json");
        fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
    }
}

/// Gives a name of their own to the arrays whose name stands for something else in other resources.
fn rename_mixed_arrays(synthea: Vec<u8>) -> Result<Vec<u8>> {
    let rename =
        |text: String, name| text.replace(&format!(r#""{name}": ["#), &format!(r#""{name}s": ["#));
    let names = ["name", "type", "total"].into_iter();
    Ok(names.fold(String::from_utf8(synthea)?, rename).into_bytes())
}

/// The folder of public files is not there.
#[derive(Debug)]
pub(crate) struct MissingData(PathBuf);

impl fmt::Display for MissingData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} is missing (JSON_TEST_DATA names its parent)",
            self.0.display()
        )
    }
}

impl std::error::Error for MissingData {}

pub(crate) fn folder() -> Result<PathBuf, MissingData> {
    let data = env::var_os("JSON_TEST_DATA").unwrap_or_else(|| "../shared/data".into());
    let folder = crate::workspace_root().join(data).join("bench");
    if folder.is_dir() {
        Ok(folder)
    } else {
        Err(MissingData(folder))
    }
}

fn random_statuses(twitter: &[u8], count: usize) -> Result<Vec<u8>> {
    let (statuses, metadata) = (
        sonic_rs::get(twitter, ["statuses"])?,
        sonic_rs::get(twitter, ["search_metadata"])?,
    );
    let statuses = sonic_rs::to_array_iter(statuses.as_raw_str()).collect::<Result<Vec<_>, _>>()?;
    let mut random = fastrand::Rng::with_seed(2);
    let mut parts = vec!["{\n  \"statuses\": [\n    "];
    for _ in 0..count {
        parts.extend([
            random
                .choice(&statuses)
                .context("there are no statuses")?
                .as_raw_str(),
            ",\n    ",
        ]);
    }
    parts.pop();
    parts.extend([
        "\n  ],\n  \"search_metadata\": ",
        metadata.as_raw_str(),
        "\n}",
    ]);
    // One allocation: freeing a large block would move the thresholds of malloc's default settings.
    Ok(parts.concat().into_bytes())
}
