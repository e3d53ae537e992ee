//! `marshal_with`, `unmarshal_with` and `Text`, an absent `Option` under them, and a field's `bound`.

use std::fmt::{self, Display};
use std::str::FromStr;

use json_core::ErrorKind::{Custom, MissingMember, WrongKind};
use json_core::adapter::{MarshalAs, Text, UnmarshalAs};
use json_core::{Decoder, Encoder, Error, JsonMarshal, JsonUnmarshal, Result, marshal};
use semver::Version;

use super::{both_ways, fails, fails_at, merged, read, write};

fn show<T: Display>(value: &T, enc: &mut Encoder<'_>) -> Result<()> {
    enc.marshal(&value.to_string())
}

fn parse<T: FromStr<Err: Display>>(dec: &mut Decoder<'_>) -> Result<T> {
    dec.unmarshal::<String>()?.parse().map_err(Error::custom)
}

fn nonempty(dec: &mut Decoder<'_>) -> Result<Option<String>> {
    Ok(Some(dec.unmarshal::<String>()?).filter(|text| !text.is_empty()))
}

#[test]
fn functions_stand_together_or_alone() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Release {
        #[json(marshal_with = show, unmarshal_with = parse)]
        version: Version,
        #[json(marshal_with = show, omitzero)]
        build: u8,
        #[json(unmarshal_with = Self::doubled, default = 1)]
        size: u16,
    }
    impl Release {
        fn doubled(dec: &mut Decoder<'_>) -> Result<u16> {
            Ok(u16::from(dec.unmarshal::<u8>()?) * 2)
        }
    }
    let release: Release = read(r#"{"version":"1.2.3","build":4,"size":5}"#);
    assert_eq!(
        write(&release),
        r#"{"version":"1.2.3","build":"4","size":10}"#
    );
    assert_eq!(merged(release, r#"{"version":"2.0.0"}"#).version.major, 2);
    assert_eq!(
        write(&read::<Release>(r#"{"version":"1.2.3"}"#)),
        r#"{"version":"1.2.3","size":1}"#
    );
    assert_eq!(
        fails_at::<Release>(r#"{"version":"x"}"#, "/version", r#""x""#).kind(),
        Custom
    );
    fails::<Release>("{}", MissingMember, "");
}

#[test]
fn functions_borrow_and_take_parameters() {
    fn trimmed<'de>(dec: &mut Decoder<'de>) -> Result<&'de str> {
        dec.unmarshal::<&str>().map(str::trim)
    }
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Entry<'a, T>(
        #[json(unmarshal_with = trimmed)] &'a str,
        #[json(marshal_with = show, unmarshal_with = parse)]
        #[json(bound(marshal = "T: Display", unmarshal = "T: FromStr<Err: Display>"))]
        T,
    );
    let entry: Entry<'_, Version> = json_core::unmarshal(r#"[" a ","1.0.0"]"#).unwrap();
    assert_eq!(write(&entry), r#"["a","1.0.0"]"#);
}

#[test]
fn an_absent_option_is_none_under_any_adapter() {
    struct Nonempty;
    impl<'de> UnmarshalAs<'de, Option<String>> for Nonempty {
        fn unmarshal_as(dec: &mut Decoder<'de>) -> Result<Option<String>> {
            nonempty(dec)
        }
    }
    struct Anonymous;
    impl<'de> UnmarshalAs<'de, Option<String>> for Anonymous {
        fn unmarshal_as(dec: &mut Decoder<'de>) -> Result<Option<String>> {
            nonempty(dec)
        }
        fn zero_as() -> Option<Option<String>> {
            Some(Some("nobody".into()))
        }
    }
    type Maybe = Option<String>;
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Fields {
        #[json(with = "Nonempty")]
        a: Option<String>,
        #[json(with = "Nonempty")]
        b: Maybe,
        #[json(unmarshal_with = nonempty)]
        c: Option<String>,
        #[json(with = "Option<Text>")]
        d: Option<Version>,
        #[json(with = "Anonymous")]
        e: Option<String>,
        #[json(with = "Nonempty", required)]
        f: Option<String>,
    }
    let Fields { a, b, c, d, e, f } = read(r#"{"f":""}"#);
    assert_eq!(([a, b, c, f], d), ([None, None, None, None], None));
    assert_eq!(e.as_deref(), Some("nobody"));
    fails::<Fields>("{}", MissingMember, "");
}

#[test]
fn text_reads_only_strings_and_serves_as_a_key() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Counts(
        #[json(with = "std::collections::BTreeMap<Text, Text>")]
        std::collections::BTreeMap<Version, u8>,
    );
    both_ways(
        Counts([(Version::new(1, 0, 0), 2)].into()),
        r#"{"1.0.0":"2"}"#,
    );
    fails::<Counts>(r#"{"1.0.0":2}"#, WrongKind, "/1.0.0");
    fails::<Counts>(r#"{"1.0.0":"x"}"#, Custom, "/1.0.0");
}

#[test]
fn a_display_that_fails_is_an_error() {
    #[derive(JsonMarshal)]
    #[json(text)]
    struct Broken;
    impl Display for Broken {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("half").and(Err(fmt::Error))
        }
    }
    #[derive(JsonMarshal)]
    struct Field(#[json(with = "[Text; 1]")] [Broken; 1]);
    for error in [marshal(&[Broken]), marshal(&Field([Broken]))].map(Result::unwrap_err) {
        assert_eq!((error.kind(), error.pointer().as_str()), (Custom, "/0"));
    }
}

#[test]
fn an_element_that_is_skipped_one_way_has_no_place() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Row(u8, #[json(skip_marshal)] u8, #[json(skip_unmarshal)] u8);
    assert_eq!(write(&Row(1, 2, 3)), "[1,3]");
    assert_eq!(read::<Row>("[1,2]"), Row(1, 2, 0));
}

#[test]
fn an_adapter_may_be_spelled_like_a_function() {
    #[allow(non_camel_case_types)]
    struct negated;
    impl MarshalAs<bool> for negated {
        fn marshal_as(value: &bool, enc: &mut Encoder<'_>) -> Result<()> {
            enc.marshal(&!value)
        }
    }
    #[derive(JsonMarshal)]
    struct Flag(#[json(with = "negated")] bool);
    assert_eq!(write(&Flag(true)), "false");
}
