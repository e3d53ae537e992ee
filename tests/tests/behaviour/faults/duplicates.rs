//! A name that comes twice is found, even after an error in its object has been discarded.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;
use std::marker::PhantomData;

use json_core::{
    Decoder, Document, ErrorKind, JsonUnmarshal, JsonUnmarshalOwned, Map, Options, Result, Value,
    stream,
};
use tests::{OneByte, Random, position, unmarshal_both};

/// Reads a `T`, and shrugs if that fails.
#[derive(Debug)]
struct Lenient<T>(PhantomData<T>);

impl<T> PartialEq for Lenient<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<'de, T: JsonUnmarshal<'de>> JsonUnmarshal<'de> for Lenient<T> {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
        drop(dec.unmarshal::<T>());
        Ok(Self(PhantomData))
    }
}

/// Whatever errors are discarded, the array `input` is refused just where `validate` refuses it.
#[track_caller]
fn agrees_with_validate<T: JsonUnmarshalOwned + Debug>(input: &str) {
    let (options, expected) = (Options::new(), json_core::validate(input).err());
    let expected = expected.as_ref().map(position);
    let lenient = unmarshal_both::<Vec<Lenient<T>>>(&options, input).err();
    assert_eq!(lenient.as_ref().map(position), expected, "{input}");

    let items = stream::elements::<T>(OneByte(input.as_bytes()), "", &options);
    let mut errors = items.filter_map(Result::err);
    let streamed = errors.find(|error| error.kind() == ErrorKind::DuplicateName);
    assert_eq!(streamed.as_ref().map(position), expected, "{input}");
}

fn every_reader_agrees(input: &str) {
    agrees_with_validate::<BTreeMap<String, u8>>(input);
    agrees_with_validate::<HashMap<u8, u8>>(input);
    agrees_with_validate::<Map<Map<Value>>>(input);
    agrees_with_validate::<Value>(input);
    agrees_with_validate::<Document>(input);
    #[cfg(feature = "ecosystem")]
    {
        agrees_with_validate::<serde_json::Value>(input);
        agrees_with_validate::<json_core::Serde<BTreeMap<String, serde_json::Value>>>(input);
        agrees_with_validate::<json_core::Serde<BTreeMap<String, u8>>>(input);
    }
}

#[test]
fn a_duplicate_after_a_discarded_error() {
    for object in [
        r#"{"a":1,"b":"bad","a":2}"#,
        r#"{"a":1,"b":1e999,"a":2}"#,
        r#"{"a":1,"b":1e999,"b":2}"#,
        r#"{"a":{"a":1,"b":[1e999],"c":2},"\u0061":2}"#,
    ] {
        // After a dozen objects the decoder knows their names, and checks them in another way.
        for before in [0, 20] {
            let input = format!("[{}{object}]", r#"{"a":1,"b":2},"#.repeat(before));
            assert_eq!(
                json_core::validate(&input).unwrap_err().kind(),
                ErrorKind::DuplicateName
            );
            every_reader_agrees(&input);
        }
    }
}

fn random_object(random: &mut Random, depth: usize, may_repeat: bool) -> String {
    let mut names = vec!["a", "b", "c", "1", "2"];
    let members = (0..random.below(5)).map(|_| {
        let at = random.below(2.min(names.len()));
        let name = if may_repeat && random.below(3) == 0 {
            names[at]
        } else {
            names.remove(at)
        };
        let value = match random.below(if depth == 0 { 4 } else { 7 }) {
            0 => "1e999".into(),
            1 => r#""bad""#.into(),
            2 | 3 => "1".into(),
            4 => format!("[{}]", random_object(random, depth - 1, may_repeat)),
            _ => random_object(random, depth - 1, may_repeat),
        };
        format!(r#""{name}":{value}"#)
    });
    format!("{{{}}}", members.collect::<Vec<_>>().join(","))
}

#[test]
fn discarding_errors_neither_hides_nor_invents_a_duplicate() {
    let mut random = Random(14);
    for _ in 0..60 {
        let count = 1 + random.below(16);
        let objects = (1..=count).map(|nth| random_object(&mut random, 2, nth == count));
        every_reader_agrees(&format!("[{}]", objects.collect::<Vec<_>>().join(",")));
    }
}
