//! Tokens, and quoting.

use std::borrow::Cow;

use json_core::{Decoder, Encoder};
use json_core::{ErrorKind, NumberToken, Options, Token, marshal, quote, unmarshal, unquote};
use tests::Random;

#[test]
fn a_number_token_is_spelled_as_marshal_writes_it() {
    assert_eq!(
        NumberToken::from(i128::MIN).token().as_i128(),
        Some(i128::MIN)
    );
    assert_eq!(
        NumberToken::from(u128::MAX).token().as_u128(),
        Some(u128::MAX)
    );
    let mut random = Random(1);
    for _ in 0..2000 {
        let bits = random.bits();
        let integer = bits.cast_signed() >> random.below(64);
        let spelled = marshal(&integer).unwrap();
        assert_eq!(NumberToken::from(integer).token(), Token::Number(&spelled));

        let (wide, narrow) = (f64::from_bits(bits), f32::from_bits(bits as u32));
        if let Ok(spelled) = marshal(&wide) {
            let number = NumberToken::try_from(wide).unwrap();
            assert_eq!(number.token(), Token::Number(&spelled));
            assert_eq!(number.token().as_f64(), Some(wide));
        }
        if let Ok(spelled) = marshal(&narrow) {
            let number = NumberToken::try_from(narrow).unwrap();
            assert_eq!(number.token(), Token::Number(&spelled));
            assert_eq!(number.token().as_f32(), Some(narrow));
        }
    }
    for float in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        let error = NumberToken::try_from(float).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::OutOfRange);
    }
}

#[test]
fn a_token_is_read_as_unmarshal_reads_it() {
    let numbers = "0 -0 7 -7 1.0 1e2 -1.5E-3 9223372036854775807 9223372036854775808 \
                   -9223372036854775809 18446744073709551616 1e39 1e309 1e-400";
    let not_json = "+1 01 1. .5 inf NaN 1_0 -";
    for text in numbers.split(' ').chain(not_json.split(' ')) {
        let token = Token::Number(text);
        assert_eq!(token.as_i64(), unmarshal(text).ok(), "{text}");
        assert_eq!(token.as_u64(), unmarshal(text).ok(), "{text}");
        assert_eq!(token.as_i128(), unmarshal(text).ok(), "{text}");
        assert_eq!(token.as_u128(), unmarshal(text).ok(), "{text}");
        assert_eq!(token.as_f64(), unmarshal(text).ok(), "{text}");
        assert_eq!(token.as_f32(), unmarshal(text).ok(), "{text}");
    }
    let quoted = Token::String("1");
    assert_eq!((quoted.as_i64(), quoted.as_str()), (None, Some("1")));
    assert_eq!(
        [Token::Bool(false), Token::Null].map(|token| token.as_bool()),
        [Some(false), None]
    );
}

#[test]
fn quoting_follows_the_options() {
    let text = "a\"\\\n\u{1}<é\u{2028}";
    assert_eq!(quote(text).unwrap(), marshal(text).unwrap());
    assert_eq!(unquote(&quote(text).unwrap()).unwrap(), text);
    let v1 = Options::v1();
    assert_eq!(v1.quote(text).unwrap(), v1.marshal(text).unwrap());

    let error = quote(b"ab\xff").unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::InvalidUtf8, 2));
    assert_eq!(v1.quote(b"ab\xff").unwrap(), "\"ab\u{fffd}\"");
    assert_eq!(v1.unquote(b"\"\\ud800\xff\"").unwrap(), "\u{fffd}\u{fffd}");
}

#[test]
fn unquoting_takes_exactly_one_string() {
    assert!(matches!(unquote(" \"é\"\n"), Ok(Cow::Borrowed("é"))));
    for (input, kind, offset) in [
        ("", ErrorKind::UnexpectedEnd, 0),
        ("\"a", ErrorKind::UnexpectedEnd, 2),
        ("null", ErrorKind::WrongKind, 0),
        ("\"a\" \"b\"", ErrorKind::TrailingData, 4),
        ("\"\\ud800\"", ErrorKind::InvalidUtf8, 1),
    ] {
        let error = unquote(input).unwrap_err();
        assert_eq!((error.kind(), error.offset()), (kind, offset), "{input}");
    }
}

#[test]
fn names_are_told_from_string_values() {
    let input = r#""a" {"b": "c", "d": ["e", {"f": {}}, "g"], "h": "h"} "i""#;
    let (mut output, mut names) = (Vec::new(), String::new());
    let mut dec = Decoder::from_slice(input, &Options::new());
    let mut enc = Encoder::from_vec(&mut output, &Options::new());
    loop {
        let is_name = dec.expects_name();
        dec.peek_kind().unwrap();
        assert_eq!([dec.expects_name(), enc.expects_name()], [is_name; 2]);
        let Some(token) = dec.read_token().unwrap() else {
            break;
        };
        names.extend(token.as_str().filter(|_| is_name));
        enc.write_token(token).unwrap();
    }
    assert_eq!(names, "bdfh");
}
