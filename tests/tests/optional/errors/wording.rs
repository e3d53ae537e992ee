//! A reason tells the sender what would be right. Only a hint names an option or an attribute.

use std::fmt::Debug;

use json_core::{JsonUnmarshal, JsonUnmarshalOwned, Options, Serde};

use crate::errors::{read, read_with};

#[track_caller]
fn assert_reason_ends<T: JsonUnmarshalOwned + Debug + PartialEq>(input: &str, end: &str) {
    let strict = Options::new().reject_unknown_members(true);
    let error = read_with::<T>(&strict, input).unwrap_err();
    assert!(error.reason().ends_with(end), "{error}");
    let parts = Vec::from_iter([error.reason()].into_iter().chain(error.hint()));
    assert_eq!(error.message(), parts.join("; "));
}

#[derive(Debug, PartialEq, JsonUnmarshal, serde::Deserialize)]
struct Address {
    host: String,
    #[json(alias = "old_port")]
    port: u16,
}

#[derive(Debug, PartialEq, JsonUnmarshal)]
#[json(tag = "type")]
enum Listener {
    Tcp(Address),
    Unix { path: String },
}

#[derive(Debug, PartialEq, JsonUnmarshal)]
struct Service {
    name: String,
    #[json(embed)]
    listener: Listener,
}

#[derive(Debug, PartialEq, JsonUnmarshal)]
enum Month {
    January,
    February,
    March,
    April,
    May,
    June,
    July,
    August,
    September,
    October,
    November,
    December,
}

#[test]
fn an_unknown_name_gets_the_list_and_the_nearest() {
    let end = r#"; expected "host" or "port"; did you mean "port"?"#;
    assert_reason_ends::<Address>(r#"{"prot":1}"#, end);
    assert_reason_ends::<Address>(r#"{"PORT":1}"#, end);
    assert_reason_ends::<Serde<Address>>(r#"{"prot":1}"#, end);
    assert_reason_ends::<Address>(r#"{"colour":1}"#, r#"; expected "host" or "port""#);
    assert_reason_ends::<Service>(r#"{"type":"Tcp","prot":1}"#, r#"did you mean "port"?"#);
    assert_reason_ends::<Service>(r#"{"prot":1,"type":"Tcp"}"#, r#"did you mean "port"?"#);
    assert_reason_ends::<Service>(r#"{"nmae":1,"type":"Unix"}"#, r#"did you mean "name"?"#);
}

#[test]
fn an_unknown_variant_gets_the_nearest_and_is_not_quoted() {
    assert_reason_ends::<Listener>(r#"{"type":"TCP"}"#, r#"did you mean "Tcp"?"#);
    assert_reason_ends::<Month>(r#""Febuary""#, r#"did you mean "February"?"#);
    assert_reason_ends::<Month>(r#"{"Febuary":null}"#, r#"did you mean "February"?"#);
    let far = read::<Month>(r#""hunter2""#).unwrap_err();
    assert!(!far.reason().contains(['2', '?']), "{far}");
}

#[test]
fn a_number_out_of_range_gets_the_bounds() {
    for (error, bounds) in [
        (read::<u8>("256").unwrap_err(), "0 to 255"),
        (read::<i16>("-40000").unwrap_err(), "-32768 to 32767"),
        (read::<u64>("-1").unwrap_err(), "0 to 18446744073709551615"),
    ] {
        assert!(error.reason().contains(bounds), "{error}");
    }
}

#[test]
fn advice_for_the_programmer_is_a_hint() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(case = "ignore")]
    struct Login {
        initial: char,
        user_id: u8,
        userid: u8,
    }
    let (plain, strict) = (Options::new(), Options::strict());
    let errors = [
        read_with::<Login>(&plain, "{}").unwrap_err(),
        read_with::<Login>(&plain, r#"{"USERID":1}"#).unwrap_err(),
        read_with::<Address>(&strict, "{}").unwrap_err(),
        read_with::<Address>(&strict, r#"{"x":1}"#).unwrap_err(),
        read_with::<Vec<u8>>(&plain, "[1]").unwrap_err(),
        read_with::<u8>(&plain, r#""1""#).unwrap_err(),
        read_with::<(u8, u8)>(&plain, "[1]").unwrap_err(),
        read_with::<Vec<u16>>(&plain.max_depth(0), "[1]").unwrap_err(),
    ];
    for error in errors {
        assert!(
            error.hint().is_some_and(|hint| hint.contains('`')),
            "{error}"
        );
        assert!(!error.reason().contains(['`', '_']), "{error}");
    }
}
