//! Times inside containers, and beside other attributes and options.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use json_core::{Encoder, ErrorKind, Marshalers, Options, marshal, unmarshal_into};

use super::read;

const DAY: Duration = Duration::from_secs(86_400);

#[test]
fn a_format_reaches_through_containers() {
    let next_day = UNIX_EPOCH + DAY;
    assert_form!(
        Option<Box<SystemTime>>,
        Some(next_day.into()),
        "86400",
        format = "unix"
    );
    assert_form!(
        Vec<Option<SystemTime>>,
        vec![None, Some(next_day)],
        r#"[null,"2.1.1970"]"#,
        format = "2.1.2006"
    );
    assert_form!([Duration; 1], [DAY], r#"["PT24H"]"#, format = "iso8601");
    assert_form!(
        BTreeMap<SystemTime, Vec<SystemTime>>,
        [(UNIX_EPOCH, vec![next_day])].into(),
        r#"{"1970-01-01T00:00:00Z":[86400000]}"#,
        format = "unixmilli"
    );
}

#[test]
fn numeric_forms_are_quoted_like_other_numbers() {
    assert_form!(
        SystemTime,
        UNIX_EPOCH + DAY,
        r#""86400""#,
        string,
        format = "unix"
    );
    assert_form!(
        Option<Duration>,
        Some(DAY / 1000),
        r#""86.4""#,
        string,
        format = "sec"
    );

    holder!(Timeout: Duration, format = "sec");
    let quoting = Options::new().stringify_numbers(true);
    assert_eq!(
        quoting.marshal(&Timeout { v: DAY }).unwrap(),
        r#"{"v":"86400"}"#
    );
    assert_eq!(
        read::<Timeout>(&quoting, r#"{"v":"86400"}"#).unwrap().v,
        DAY
    );
    assert_eq!(
        read::<Timeout>(&quoting, r#"{"v":86400}"#)
            .unwrap_err()
            .kind(),
        ErrorKind::WrongKind
    );
    for bad in ["086400", " 1", "+1", "1.", "", "null"] {
        let error = read::<Timeout>(&quoting, &format!(r#"{{"v":"{bad}"}}"#)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidValue, "{bad}");
    }
    let legacy = quoting.stringify_with_legacy_semantics(true);
    assert_eq!(
        read::<Timeout>(&legacy, r#"{"v":"0086400"}"#).unwrap().v,
        DAY
    );
    assert_eq!(
        read::<Timeout>(&legacy, r#"{"v":"null"}"#).unwrap().v,
        Duration::ZERO
    );
    holder!(Maybe: Option<Duration>, format = "sec");
    assert_eq!(read::<Maybe>(&legacy, r#"{"v":"null"}"#).unwrap().v, None);
}

#[test]
fn durations_as_nanoseconds_are_values_and_keys() {
    let options = Options::new().format_duration_as_nano(true);
    let map = BTreeMap::from([(Duration::from_micros(1), Duration::from_micros(2))]);
    assert_eq!(options.marshal(&map).unwrap(), r#"{"1000":2000}"#);
    assert_eq!(
        read::<BTreeMap<_, _>>(&options, r#"{"1000":2000}"#).unwrap(),
        map
    );
    assert!(read::<Duration>(&options, "1.5").is_err());
    holder!(Quoted: Duration, string);
    assert_eq!(
        options
            .marshal(&Quoted {
                v: Duration::from_micros(1)
            })
            .unwrap(),
        r#"{"v":"1000"}"#
    );
}

#[test]
fn two_spellings_of_one_instant_are_one_key() {
    let text = r#"{"1970-01-01T00:00:00Z":1,"1970-01-01T01:00:00+01:00":2}"#;
    let error = read::<BTreeMap<SystemTime, u8>>(&Options::new(), text).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::DuplicateName);
}

#[test]
fn a_duration_has_a_zero_and_an_instant_has_none() {
    let options = Options::new();
    holder!(Timeout: Duration, omitzero, format = "units");
    assert_eq!(marshal(&Timeout { v: Duration::ZERO }).unwrap(), "{}");
    for text in ["{}", r#"{"v":null}"#] {
        assert_eq!(read::<Timeout>(&options, text).unwrap().v, Duration::ZERO);
    }

    holder!(Created: SystemTime, omitzero, format = "unix");
    assert_eq!(marshal(&Created { v: UNIX_EPOCH }).unwrap(), r#"{"v":0}"#);
    assert_eq!(
        read::<Created>(&options, "{}").unwrap_err().kind(),
        ErrorKind::MissingMember
    );
    assert_eq!(
        read::<Created>(&options, r#"{"v":null}"#)
            .unwrap_err()
            .kind(),
        ErrorKind::WrongKind
    );

    let mut created = Created { v: UNIX_EPOCH };
    unmarshal_into(r#"{"v":86400}"#, &mut created).unwrap();
    assert_eq!(created.v, UNIX_EPOCH + DAY);
}

#[test]
fn the_text_of_a_layout_is_escaped() {
    assert_form!(
        SystemTime,
        UNIX_EPOCH,
        r#""\"1970\"\\\n年""#,
        format = "\"%Y\"\\%n年"
    );

    holder!(Marked: SystemTime, format = "<b>2006</b> & \u{2028}");
    let options = Options::new().escape_for_html(true).escape_for_js(true);
    let text = options.marshal(&Marked { v: UNIX_EPOCH }).unwrap();
    assert_eq!(
        text,
        r#"{"v":"\u003cb\u003e1970\u003c/b\u003e \u0026 \u2028"}"#
    );
    assert_eq!(read::<Marked>(&options, &text).unwrap().v, UNIX_EPOCH);
}

#[test]
fn a_registered_function_beats_a_format() {
    holder!(Times: Vec<SystemTime>, format = "unix");
    let marshalers =
        Marshalers::new().with(|enc: &mut Encoder<'_>, _: &SystemTime| enc.marshal("then"));
    let text = Options::new().marshalers(marshalers).marshal(&Times {
        v: vec![UNIX_EPOCH],
    });
    assert_eq!(text.unwrap(), r#"{"v":["then"]}"#);
}
