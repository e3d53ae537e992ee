//! Inputs that make a careless parser quadratic, each at one size and at ten times that.

use std::collections::{HashMap, HashSet};
use std::io::{self, Read};

use anyhow::{Result, bail, ensure};
use bench_harness::{Group, Row, Target, awkward};
use bench_peers::Contender;
use json_core::stream::Feed;
use json_core::{
    Decoder, Document, JsonUnmarshal, Map, Options, Value, canonicalize, marshal, unmarshal,
    unmarshal_read, validate,
};

/// Linear work scores 10 and quadratic work 100. A buffer that doubles can score 16, and outgrowing a cache more.
pub const TARGET: Target = Target::AtMost(20.0);

/// Decodes a text made for a size, and checks the result against that size.
type Work = fn(&str, usize) -> Result<()>;

pub fn group() -> Group {
    let rows = [
        // No JSON is parsed here: it shows what this machine's caches do to any table of a million names.
        measured_row(
            "names_control",
            100_000,
            awkward::many_names,
            Target::None,
            |text, count| expect(text.split(',').collect::<HashSet<_>>().len(), count),
        ),
        growth_row("names_validate", 100_000, awkward::many_names, |text, _| {
            Ok(validate(text)?)
        }),
        // Here neither size fits a cache.
        growth_row(
            "more_names_validate",
            1_000_000,
            awkward::many_names,
            |text, _| Ok(validate(text)?),
        ),
        growth_row("names_skipped", 100_000, awkward::many_names, skip_members),
        growth_row("names_value", 100_000, awkward::many_names, decode_object),
        growth_row(
            "names_hash_map",
            100_000,
            awkward::many_names,
            |text, count| expect(unmarshal::<HashMap<String, u32>>(text)?.len(), count),
        ),
        growth_row("names_document", 100_000, awkward::many_names, |text, _| {
            Ok(unmarshal::<Document>(text).map(drop)?)
        }),
        growth_row(
            "colliding_ends_validate",
            10_000,
            awkward::names_with_equal_ends,
            |text, _| Ok(validate(text)?),
        ),
        growth_row(
            "colliding_ends_value",
            10_000,
            awkward::names_with_equal_ends,
            decode_object,
        ),
        growth_row(
            "colliding_sums_validate",
            10_000,
            awkward::names_with_equal_sums,
            |text, _| Ok(validate(text)?),
        ),
        growth_row(
            "colliding_sums_value",
            10_000,
            awkward::names_with_equal_sums,
            decode_object,
        ),
        growth_row(
            "long_integer",
            1_000_000,
            |digits| "7".repeat(digits),
            |text, _| {
                ensure!(
                    marshal(&unmarshal::<Value>(text)?)? == text,
                    "digits were lost"
                );
                Ok(())
            },
        ),
        growth_row(
            "long_float",
            1_000_000,
            awkward::float_decided_by_its_last_digit,
            |text, _| {
                ensure!(
                    unmarshal::<f64>(text)? == 1.0 + f64::EPSILON,
                    "the float was misrounded"
                );
                Ok(())
            },
        ),
        growth_row(
            "one_byte_number",
            100_000,
            awkward::float_decided_by_its_last_digit,
            |text, _| {
                ensure!(
                    unmarshal_read::<f64>(OneByte(text.as_bytes()))? == 1.0 + f64::EPSILON,
                    "the float was misrounded"
                );
                Ok(())
            },
        ),
        growth_row(
            "one_byte_string",
            100_000,
            |length| format!("\"{}\"", "a".repeat(length)),
            read_string,
        ),
        growth_row(
            "one_byte_escapes",
            100_000,
            |length| format!("\"{}\"", r"é\n\u0041".repeat(length / 4)),
            read_string,
        ),
        growth_row(
            "one_byte_feed",
            100_000,
            |length| format!("\"{}\"", "a".repeat(length)),
            feed_string,
        ),
        growth_row(
            "nested_tag_last",
            40,
            awkward::nested_tag_last,
            |text, depth| expect(unmarshal::<Tagged>(text)?.depth(), depth),
        ),
        growth_row(
            "nested_untagged",
            20,
            awkward::nested_untagged,
            |text, depth| expect(unmarshal::<Untagged>(text)?.depth(), depth),
        ),
        growth_row(
            "canonicalize_deep",
            100,
            awkward::nested_unsorted,
            |text, _| expect(canonicalize(text)?.len(), text.len()),
        ),
        growth_row(
            "discarded_errors_long_name",
            10_000,
            awkward::strings_under_a_long_name,
            |text, count| expect(items(&unmarshal::<Map<Vec<Lenient>>>(text)?), count),
        ),
        growth_row(
            "discarded_variants_long_name",
            10_000,
            awkward::strings_under_a_long_name,
            |text, count| match unmarshal(text)? {
                OneOrMany::Many(lists) => expect(items(&lists), count),
                OneOrMany::One(_) => bail!("the wrong variant was taken"),
            },
        ),
        growth_row(
            "all_errors_long_name",
            100_000,
            awkward::strings_under_a_long_name,
            |text, count| {
                let uncapped = Options::new().max_errors(usize::MAX);
                let errors = uncapped.unmarshal_all::<Map<Vec<u32>>>(text).err();
                expect(errors.map_or(0, |errors| errors.len()), count)
            },
        ),
    ];
    Group::new(
        "growth",
        "Time and peak heap at ten times the input, over those at one. The larger inputs have a million names (ten million for `more_names`), \
         100,000 colliding names, ten million digits, a million bytes through a one-byte reader, 200 to 1,000 levels, \
         and 100,000 discarded or a million collected errors under a name of as many bytes. \
         `names_control` only puts the members into a `HashSet`, to show how much of the growth is the caches'.",
        rows,
    )
}

fn growth_row(name: &str, size: usize, generate: fn(usize) -> String, work: Work) -> Row {
    measured_row(name, size, generate, TARGET, work)
}

fn measured_row(
    name: &str,
    size: usize,
    generate: fn(usize) -> String,
    target: Target,
    work: Work,
) -> Row {
    Row::new(name, move |session| {
        let contender = |name, size| {
            let text = generate(size);
            Contender::new(name, move || work(&text, size))
        };
        for outcome in session.growth(contender("1×", size), contender("10×", 10 * size))? {
            session.record(outcome.target(target));
        }
        Ok(())
    })
}

fn expect(found: usize, wanted: usize) -> Result<()> {
    ensure!(found == wanted, "the result has size {found}, not {wanted}");
    Ok(())
}

fn skip_members(text: &str, count: usize) -> Result<()> {
    #[derive(JsonUnmarshal)]
    struct Last {
        last: usize,
    }
    expect(unmarshal::<Last>(text)?.last, count)
}

fn decode_object(text: &str, count: usize) -> Result<()> {
    expect(
        unmarshal::<Value>(text)?
            .as_object()
            .map_or(0, |members| members.len()),
        count,
    )
}

fn read_string(text: &str, length: usize) -> Result<()> {
    expect(
        unmarshal_read::<String>(OneByte(text.as_bytes()))?.len(),
        length,
    )
}

fn feed_string(text: &str, length: usize) -> Result<()> {
    let mut feed = Feed::new(&Options::new());
    for byte in text.bytes() {
        feed.push([byte])?;
        if let Some(string) = feed.next_value::<String>() {
            return expect(string?.len(), length);
        }
    }
    bail!("the string never came out")
}

fn items<T>(lists: &Map<Vec<T>>) -> usize {
    lists.values().map(Vec::len).sum()
}

/// Takes any value, and drops the error if it is no number.
struct Lenient;

impl<'de> JsonUnmarshal<'de> for Lenient {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> json_core::Result<Self> {
        std::hint::black_box(dec.unmarshal::<u32>().ok());
        Ok(Self)
    }
}

#[derive(JsonUnmarshal)]
#[json(untagged)]
enum OneOrMany {
    One(char),
    Many(Map<Vec<LetterOrText>>),
}

#[derive(JsonUnmarshal)]
#[json(untagged)]
enum LetterOrText {
    Letter(char),
    Text(String),
}

struct OneByte<'a>(&'a [u8]);

impl Read for OneByte<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

#[derive(JsonUnmarshal)]
#[json(tag = "type")]
enum Tagged {
    Branch { child: Box<Tagged>, weight: usize },
    Leaf,
}

impl Tagged {
    fn depth(&self) -> usize {
        match self {
            Self::Branch { child, weight } => child.depth() + weight,
            Self::Leaf => 0,
        }
    }
}

/// `Left` is found not to fit only after its whole child has been read.
#[derive(JsonUnmarshal)]
#[json(untagged)]
enum Untagged {
    Left { child: Box<Untagged>, left: usize },
    Right { child: Box<Untagged>, right: usize },
    Leaf(usize),
}

impl Untagged {
    fn depth(&self) -> usize {
        match self {
            Self::Left {
                child,
                left: weight,
            }
            | Self::Right {
                child,
                right: weight,
            } => child.depth() + weight,
            Self::Leaf(weight) => *weight,
        }
    }
}
