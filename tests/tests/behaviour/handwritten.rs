//! Impls that are written by hand.

use std::collections::BTreeMap;

use json_core::{
    Decoder, Encoder, Error, ErrorKind, JsonMarshal, JsonUnmarshal, Kind, Options, Result, Token,
    marshal, unmarshal,
};
use tests::unmarshal_both;

struct Writes<F>(F);

impl<F: Fn(&mut Encoder<'_>) -> Result<()>> JsonMarshal for Writes<F> {
    fn marshal_json(&self, enc: &mut Encoder<'_>) -> Result<()> {
        self.0(enc)
    }
}

fn writes<F: Fn(&mut Encoder<'_>) -> Result<()>>(write: F) -> Writes<F> {
    Writes(write)
}

/// Reads `N` tokens, whatever they are.
#[derive(Debug, PartialEq)]
struct Tokens<const N: usize>;

impl<'de, const N: usize> JsonUnmarshal<'de> for Tokens<N> {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
        (0..N)
            .try_for_each(|_| dec.read_token().map(drop))
            .map(|()| Self)
    }
}

#[test]
fn an_impl_must_write_exactly_one_value() {
    let attempts: [&[Token<'_>]; 5] = [
        &[],
        &[Token::Null, Token::Null],
        &[Token::BeginArray],
        &[Token::Null, Token::EndArray],
        &[Token::EndArray, Token::BeginArray],
    ];
    for tokens in attempts {
        let value = writes(|enc| tokens.iter().try_for_each(|token| enc.write_token(*token)));
        let error = marshal(&(1, value)).unwrap_err();
        assert_eq!(
            (error.kind(), error.pointer().as_str()),
            (ErrorKind::NotOneValue, "/1"),
            "{tokens:?}"
        );
    }
}

#[test]
fn an_impl_must_read_exactly_one_value() {
    let options = Options::new();
    assert!(unmarshal_both::<Vec<Tokens<3>>>(&options, "[[1],[2]]").is_ok());
    for error in [
        unmarshal_both::<Vec<Tokens<0>>>(&options, "[1]").unwrap_err(),
        unmarshal_both::<Vec<Tokens<2>>>(&options, "[1,2]").unwrap_err(),
        unmarshal_both::<Vec<Tokens<2>>>(&options, "[[1]]").unwrap_err(),
    ] {
        assert_eq!(
            (error.kind(), error.pointer().as_str(), error.offset()),
            (ErrorKind::NotOneValue, "/0", 1)
        );
    }
}

#[test]
fn a_failed_part_is_taken_back_so_an_impl_can_write_another() {
    let lenient = writes(|enc| {
        enc.marshal(&[1.0, f64::NAN])
            .or_else(|_| enc.marshal("bad"))
    });
    assert_eq!(marshal(&(0, lenient)).unwrap(), r#"[0,"bad"]"#);
}

#[derive(Debug, PartialEq)]
struct OrNothing(Option<Vec<u8>>);

impl<'de> JsonUnmarshal<'de> for OrNothing {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
        Ok(Self(
            dec.unmarshal::<(Vec<u8>,)>().ok().map(|(bytes,)| bytes),
        ))
    }
}

#[test]
fn an_impl_may_swallow_a_misfit_but_not_bad_syntax() {
    let read = |text| unmarshal_both::<Vec<OrNothing>>(&Options::new(), text);
    let items = read(r#"[[{"a":[1]},2], 7, ["AQ=="]]"#).unwrap();
    assert_eq!(
        items,
        [OrNothing(None), OrNothing(None), OrNothing(Some(vec![1]))]
    );
    assert_eq!(
        read("[[1,tru]]").unwrap_err().kind(),
        ErrorKind::InvalidSyntax
    );
    assert_eq!(
        read(r#"[[{"a":1,"a":2}]]"#).unwrap_err().kind(),
        ErrorKind::DuplicateName
    );
}

/// The members of an object, in order.
#[derive(Debug, PartialEq)]
struct Pairs(Vec<(u8, bool)>);

impl JsonMarshal for Pairs {
    fn marshal_json(&self, enc: &mut Encoder<'_>) -> Result<()> {
        enc.write_token(Token::BeginObject)?;
        for (key, value) in &self.0 {
            enc.marshal(key)?;
            enc.marshal(value)?;
        }
        enc.write_token(Token::EndObject)
    }
}

impl<'de> JsonUnmarshal<'de> for Pairs {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
        let mut pairs = Vec::new();
        dec.read_token()?;
        while dec.peek_kind()? != Some(Kind::EndObject) {
            pairs.push((dec.unmarshal()?, dec.unmarshal()?));
        }
        dec.read_token()?;
        match pairs.is_empty() {
            true => Err(Error::custom("no pairs")),
            false => Ok(Self(pairs)),
        }
    }
}

#[test]
fn typed_calls_work_as_names() {
    let text = r#"{"2":true,"1":false}"#;
    let pairs: Pairs = unmarshal_both(&Options::new(), text).unwrap();
    assert_eq!(pairs.0, [(2, true), (1, false)]);
    assert_eq!(marshal(&pairs).unwrap(), text);
    let error = marshal(&Pairs(vec![(1, true), (1, true)])).unwrap_err();
    assert_eq!(
        (error.kind(), error.pointer().as_str()),
        (ErrorKind::DuplicateName, "/1")
    );
}

#[test]
fn errors_get_the_position_of_the_value_even_after_the_window_has_moved() {
    let text = format!("{{\n \"k\": {{{}}}}}", "\n ".repeat(100_000));
    let error = unmarshal_both::<BTreeMap<String, Pairs>>(&Options::new(), text).unwrap_err();
    assert_eq!(
        (
            error.pointer().as_str(),
            error.offset(),
            error.line_column()
        ),
        ("/k", 8, Some((2, 7)))
    );
}

#[test]
fn an_error_from_another_call_gets_a_position_in_this_one() {
    #[derive(Debug)]
    struct Nested;
    impl<'de> JsonUnmarshal<'de> for Nested {
        fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
            unmarshal::<Vec<u16>>(&dec.unmarshal::<String>()?).map(|_| Self)
        }
    }
    let error = unmarshal::<Vec<Nested>>(r#"["[]", "[1,2,true]"]"#).unwrap_err();
    assert_eq!((error.pointer().as_str(), error.offset()), ("/1", 7));
}

#[test]
fn an_impl_sees_the_options_and_the_position() {
    #[derive(JsonMarshal)]
    struct Outer<T> {
        items: Vec<T>,
    }
    let report = writes(|enc| {
        enc.marshal(&format!(
            "{} {} {}",
            enc.pointer(),
            enc.depth(),
            enc.options().get_deterministic()
        ))
    });
    let text = Options::new().deterministic(true).marshal(&Outer {
        items: vec![report],
    });
    assert_eq!(text.unwrap(), r#"{"items":["/items/0 2 true"]}"#);
}

#[test]
fn omitempty_takes_back_what_an_impl_wrote_at_any_point_in_a_stream() {
    #[derive(JsonMarshal)]
    struct Padded<T> {
        pad: String,
        #[json(omitempty)]
        empty: T,
        last: u8,
    }
    for len in (32 << 10) - 30..(32 << 10) + 2 {
        let empty = writes(|enc| {
            enc.write_token(Token::BeginArray)?;
            enc.flush()?;
            enc.write_token(Token::EndArray)
        });
        let (value, mut out) = (
            Padded {
                pad: "x".repeat(len),
                empty,
                last: 1,
            },
            Vec::new(),
        );
        json_core::marshal_write(&mut out, &value).unwrap();
        assert_eq!(
            String::from_utf8(out).unwrap(),
            format!(r#"{{"pad":"{}","last":1}}"#, value.pad)
        );
    }
}
