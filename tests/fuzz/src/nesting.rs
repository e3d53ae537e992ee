//! Impls that make calls of their own or discard errors agree with `validate`, and too little stack
//! gives `TooDeep` and changes nothing else.

use std::collections::BTreeMap;
use std::fmt::Debug;

use json_core::{
    Decoder, ErrorKind, JsonUnmarshal, JsonUnmarshalOwned, Kind, Options, RawValue, Result, Value,
};

use super::case::{Case, position};
use super::models::Untagged;

/// The text is any value. It is read inside as many arrays as the choice says.
pub fn check(data: &[u8]) {
    let Some(case) = Case::new(data) else {
        return;
    };
    let depth = usize::from(case.choice) / 8;
    let input = [&b"[".repeat(depth), case.text, &b"]".repeat(depth)].concat();
    // The calls that the impls make have the default options.
    let options = Options::new().max_depth(64);
    let valid = options.validate(&input);
    let verdicts = [
        verdict::<Reparsed>(&case, &options, &input),
        verdict::<Discarding>(&case, &options, &input),
    ];
    for verdict in verdicts {
        assert_eq!(
            verdict.as_ref().map_err(position),
            valid.as_ref().map_err(position)
        );
    }
    let options = case.options.clone().max_depth(64);
    drop(verdict::<Untagged>(&case, &options, &input));
    drop(verdict::<Value>(&case, &options, &input));
}

/// Reads `input` with plenty of stack, and checks that with little it gives the same or `TooDeep`.
fn verdict<T: JsonUnmarshalOwned + Debug>(
    case: &Case<'_>,
    options: &Options,
    input: &[u8],
) -> Result<()> {
    let outcome = |result: &Result<T>| {
        let shown = result.as_ref().map(|value| format!("{value:?}"));
        shown.map_err(position)
    };
    let ample = options.unmarshal::<T>(input);
    let tight = options.clone().max_stack_bytes(1024 << (case.choice % 8));
    for result in [
        tight.unmarshal::<T>(input),
        tight.unmarshal_read(case.reader(input)),
    ] {
        if !matches!(&result, Err(error) if error.kind() == ErrorKind::TooDeep) {
            assert_eq!(outcome(&result), outcome(&ample));
        }
    }
    ample.map(drop)
}

/// Takes each level as raw text, and reads it by a call of its own.
#[derive(Debug)]
struct Reparsed(#[expect(dead_code, reason = "it is printed")] Vec<Reparsed>);

impl<'de> JsonUnmarshal<'de> for Reparsed {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
        let raw: RawValue = dec.unmarshal()?;
        Ok(Self(match raw.as_str().as_bytes()[0] {
            b'[' => json_core::unmarshal(raw.as_str())?,
            b'{' => json_core::unmarshal::<BTreeMap<String, Self>>(raw.as_str())?
                .into_values()
                .collect(),
            _ => Vec::new(),
        }))
    }
}

/// Counts the items that it could read. An object's values are mostly of the wrong kind.
#[derive(Debug)]
struct Discarding(usize);

impl<'de> JsonUnmarshal<'de> for Discarding {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
        let count = |items: &Vec<Self>| 1 + items.iter().map(|item| item.0).sum::<usize>();
        let counted = match dec.peek_kind()? {
            Some(Kind::BeginObject) => dec
                .unmarshal::<BTreeMap<String, Vec<Self>>>()
                .map(|members| members.values().map(count).sum()),
            _ => dec.unmarshal().map(|items| count(&items)),
        };
        Ok(Self(counted.unwrap_or(0)))
    }
}
