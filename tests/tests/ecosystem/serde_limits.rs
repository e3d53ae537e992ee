//! What a serde impl may not do: recurse unseen, quote its input, or parse half a string.

use std::error::Error as _;

use json_core::{ErrorKind, Options, Serde, unmarshal, unmarshal_partial};
use serde::Deserialize;

macro_rules! tagged {
    ($($field:ident)*) => {
        /// Each field makes the frames of serde's recursion larger.
        #[derive(Debug, Deserialize)]
        #[serde(tag = "t")]
        #[expect(dead_code)]
        enum Tagged {
            Node { next: Option<Box<Tagged>>, $($field: Option<String>,)* },
        }
    };
}
tagged!(a b c d e f g h i j k l m n o p q r s);

#[derive(Debug, Deserialize)]
#[expect(dead_code)]
struct Flattened {
    #[serde(flatten)]
    rest: Plain<Box<Flattened>>,
}

#[derive(Debug, Deserialize)]
#[expect(dead_code)]
struct Plain<T> {
    next: Option<T>,
}

#[derive(Debug, Deserialize)]
#[expect(dead_code)]
struct Chain(Plain<Box<Chain>>);

fn nest(depth: usize) -> String {
    r#"{"t":"Node","next":"#.repeat(depth) + "null" + &"}".repeat(depth)
}

#[test]
fn what_serde_may_buffer_stops_at_128_levels() {
    let thread = std::thread::Builder::new().stack_size(2 << 20);
    let deepest = thread.spawn(|| unmarshal::<Serde<Tagged>>(&nest(128)).is_ok());
    assert!(deepest.unwrap().join().unwrap());
    let error = unmarshal::<Serde<Tagged>>(&nest(129)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooDeep);
    let error = unmarshal::<Serde<Flattened>>(&nest(200)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooDeep);
}

#[test]
fn other_nesting_and_a_chosen_depth_go_further() {
    assert!(unmarshal::<Serde<Chain>>(&nest(140)).is_ok());
    let both = format!("[{},{}]", nest(2), nest(140));
    assert!(unmarshal::<Serde<(Tagged, Chain)>>(&both).is_ok());
    let options = Options::new().max_depth(130);
    assert!(options.unmarshal::<Serde<Tagged>>(&nest(130)).is_ok());
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
struct Cents(u32);

impl TryFrom<String> for Cents {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
            .map(Self)
            .map_err(|_| format!("bad amount {text}"))
    }
}

#[test]
fn a_message_never_quotes_the_input() {
    let error = unmarshal::<Serde<Cents>>(r#""4111111111111111""#).unwrap_err();
    assert_eq!(
        error.source().unwrap().to_string(),
        "bad amount 4111111111111111"
    );
    for error in [
        error,
        unmarshal::<Serde<u32>>("4111111111111111").unwrap_err(),
        unmarshal::<Serde<u32>>("4111.5").unwrap_err(),
        unmarshal::<Serde<Tagged>>(r#"{"t":"Node","next":4111}"#).unwrap_err(),
    ] {
        assert!(!error.to_string().contains("4111"), "{error}");
    }
}

#[test]
fn an_open_string_counts_only_as_text() {
    let amounts = unmarshal_partial::<Serde<Vec<Cents>>>(r#"["5","12"#);
    assert_eq!(amounts.unwrap().unwrap().0, [Cents(5)]);
    let texts = unmarshal_partial::<Serde<Vec<String>>>(r#"["5","12"#);
    assert_eq!(texts.unwrap().unwrap().0, ["5", "12"]);
}
