//! An error costs the same wherever it arises, since errors share their pointers. Allocated bytes stand
//! in for time.

use json_core::{
    Decoder, Encoder, JsonMarshal, JsonUnmarshal, Map, Options, Result, Token, Value, marshal,
    stream, unmarshal, unmarshal_read,
};
use tests::{Pieces, Random};

use crate::heap;

#[track_caller]
fn assert_linear(size: usize, work: impl Fn(usize)) {
    let [small, large] = [size, 8 * size].map(|size| heap::measure(|| work(size)).total);
    assert!(large < 16 * small, "{small} bytes, and then {large}");
}

/// `count` empty strings under a name of `50 * count` bytes.
fn under_a_long_name(count: usize) -> String {
    let (name, strings) = ("n".repeat(50 * count), vec![r#""""#; count].join(","));
    format!(r#"{{"{name}":[{strings}]}}"#)
}

/// Logs the error of a value that is no number, or cannot be written, and goes on.
#[derive(Clone)]
struct Lenient(f64);

impl<'de> JsonUnmarshal<'de> for Lenient {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
        Ok(Self(dec.unmarshal().unwrap_or_else(|error| {
            assert!(error.to_string().len() < 500);
            f64::NAN
        })))
    }
}

impl JsonMarshal for Lenient {
    fn marshal_json(&self, enc: &mut Encoder<'_>) -> Result<()> {
        enc.marshal(&self.0).or_else(|_| enc.marshal(&()))
    }
}

#[derive(JsonUnmarshal)]
#[json(untagged)]
enum Tree {
    Letter(char),
    Text(String),
    List(Vec<Tree>),
    Members(Map<Tree>),
}

#[test]
fn a_long_name_is_not_copied_for_each_discarded_error() {
    assert_linear(200, |count| {
        let input = under_a_long_name(count);
        unmarshal_read::<Map<Vec<Lenient>>>(Pieces(input.as_bytes(), 500)).unwrap();
        marshal(&unmarshal::<Map<Vec<Lenient>>>(&input).unwrap()).unwrap();
        unmarshal::<Tree>(&input).unwrap();
    });
}

#[test]
fn a_long_name_is_not_copied_for_each_returned_error() {
    assert_linear(200, |count| {
        let input = under_a_long_name(count);
        let uncapped = Options::new().max_errors(usize::MAX);
        let errors = uncapped.unmarshal_all::<Map<Vec<u32>>>(&input);
        assert_eq!(errors.unwrap_err().len(), count);
        let array = format!("/{}", "n".repeat(50 * count));
        let items = stream::elements::<u32>(input.as_bytes(), &array, &uncapped);
        assert_eq!(items.filter(Result::is_err).count(), count);
    });
}

/// Enters `depth` arrays and objects by turns, and fails on each element of the innermost.
fn fail_deep(depth: usize, count: usize) -> json_core::Error {
    let input = r#"{"a":["#.repeat(depth / 2) + &r#""","#.repeat(count);
    let mut dec = Decoder::from_slice(&input, &Options::new().max_depth(depth));
    while dec.depth() < depth {
        dec.read_token().unwrap();
    }
    let errors = (0..count).map(|_| dec.unmarshal::<u32>().unwrap_err());
    errors.reduce(|_, later| later).unwrap()
}

#[test]
fn depth_is_not_paid_for_by_each_error() {
    assert_linear(100, |size| drop(fail_deep(size, 10 * size)));
}

#[test]
fn a_very_deep_error_is_shown_and_dropped_without_recursion() {
    let error = fail_deep(100_000, 1);
    assert_eq!(error.pointer().tokens().count(), 100_000);
    assert!(error.to_string().len() < 500);
}

fn random_value(random: &mut Random, depth: usize) -> Value {
    let len = random.below(4);
    match random.below(3) {
        0 if depth > 0 => Value::from_iter((0..len).map(|_| random_value(random, depth - 1))),
        1 if depth > 0 => Value::Object(Map::from_iter((0..len).map(|_| {
            let name = random.pick(&["a", "b", "", "~/", "é\n"]);
            (name.to_owned(), random_value(random, depth - 1))
        }))),
        _ => true.into(),
    }
}

#[test]
fn a_shared_pointer_is_the_decoders_and_the_encoders_own() {
    let mut random = Random(16);
    let input = String::from_iter((0..300).map(|_| format!("{}\n", random_value(&mut random, 6))));
    let mut reader = Pieces(input.as_bytes(), 7);
    let mut dec = Decoder::from_reader(&mut reader, &Options::new());
    let mut output = Vec::new();
    let mut enc = Encoder::new(&mut output, &Options::new());
    while let Some(kind) = dec.peek_kind().unwrap() {
        if kind != json_core::Kind::Bool || random.below(2) == 0 {
            enc.write_token(dec.read_token().unwrap().unwrap()).unwrap();
            continue;
        }
        let read = dec.unmarshal::<u32>().unwrap_err();
        assert_eq!(read.pointer(), &dec.pointer());
        // Each attempt is taken back, so every name stands at the same offset.
        let name = random.pick(&["x", "y"]);
        let written = enc.marshal(&Map::from_iter([(name.to_owned(), [f64::NAN])]));
        enc.write_token(Token::Null).unwrap();
        let expected = format!("{}/{name}/0", enc.pointer());
        assert_eq!(written.unwrap_err().pointer(), &*expected);
    }
}

#[test]
fn an_omitted_member_leaves_no_trace_in_a_later_pointer() {
    #[derive(JsonMarshal)]
    struct Reading {
        #[json(omitempty)]
        low: Lenient,
        top: f64,
    }
    let (low, top) = (Lenient(f64::NAN), f64::NAN);
    assert_eq!(
        marshal(&Reading { low, top }).unwrap_err().pointer(),
        "/top"
    );
}
