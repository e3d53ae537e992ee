//! Functional marshalers and unmarshalers, and `foreign`.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use json_core::{
    Decoder, Encoder, Error, ErrorKind, Foreign, JsonMarshal, JsonUnmarshal, Kind, Marshalers,
    Options, Result, Unmarshalers, marshal, unmarshal,
};
use semver::Version;
use tests::unmarshal_both;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, JsonMarshal, JsonUnmarshal)]
struct Money(u64);

fn money() -> Options {
    let write =
        |enc: &mut Encoder<'_>, m: &Money| enc.marshal(&format!("{}.{:02}", m.0 / 100, m.0 % 100));
    let read = |dec: &mut Decoder<'_>| {
        let digits = dec.unmarshal::<String>()?.replace('.', "");
        digits.parse().map(Money).map_err(Error::custom)
    };
    Options::new()
        .marshalers(Marshalers::new().with(write))
        .unmarshalers(Unmarshalers::new().with(read))
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Order<'a, T> {
    note: Cow<'a, str>,
    total: Money,
    tip: Option<Box<Money>>,
    lines: Vec<(u8, T)>,
    by_price: BTreeMap<Money, [Money; 1]>,
}

#[test]
fn a_function_applies_wherever_its_type_occurs() {
    let text = r#"{"note":"n","total":"123.45","tip":"0.50","lines":[[1,"0.07"]],"by_price":{"1.00":["2.00"]}}"#;
    let order: Order<'_, Money> = money().unmarshal(text).unwrap();
    assert_eq!(
        (order.total, order.by_price[&Money(100)]),
        (Money(12345), [Money(200)])
    );
    assert_eq!(money().marshal(&order).unwrap(), text);
    assert_eq!(money().marshal(&Money(5)).unwrap(), r#""0.05""#);
    let erased: Vec<Box<dyn JsonMarshal>> = vec![Box::new(Money(5)), Box::new(5)];
    assert_eq!(money().marshal(&erased).unwrap(), r#"["0.05",5]"#);
    assert_eq!(marshal(&Money(5)).unwrap(), "5");
}

#[test]
fn a_function_replaces_when_merging() {
    let mut prices = BTreeMap::from([("a".to_owned(), Money(1))]);
    money()
        .unmarshal_into(r#"{"a":"2.00"}"#, &mut prices)
        .unwrap();
    assert_eq!(prices["a"], Money(200));
}

#[test]
fn generic_and_container_types_can_be_registered() {
    #[derive(JsonMarshal)]
    struct Pair<T>(T, T);
    let marshalers = Marshalers::new()
        .with(|enc: &mut Encoder<'_>, pair: &Pair<u8>| enc.marshal(&(pair.0 + pair.1)))
        .with(|enc: &mut Encoder<'_>, map: &HashMap<String, Option<bool>>| enc.marshal(&map.len()));
    let value = (
        Pair(1_u8, 2),
        Pair(1_u16, 2),
        HashMap::<String, Option<bool>>::new(),
    );
    assert_eq!(
        Options::new()
            .marshalers(marshalers)
            .marshal(&value)
            .unwrap(),
        "[3,[1,2],0]"
    );
}

#[test]
fn a_function_beats_a_format() {
    #[derive(JsonMarshal)]
    struct Blobs {
        #[json(format = "hex")]
        all: Vec<Vec<u8>>,
    }
    let sizes =
        Marshalers::new().with(|enc: &mut Encoder<'_>, blob: &Vec<u8>| enc.marshal(&blob.len()));
    let text = Options::new().marshalers(sizes).marshal(&Blobs {
        all: vec![vec![1, 2]],
    });
    assert_eq!(text.unwrap(), r#"{"all":[2]}"#);
}

#[test]
fn declining_passes_to_the_next_function_and_then_the_default() {
    let calls = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&calls);
    let first = Marshalers::new().with(move |enc: &mut Encoder<'_>, n: &i32| {
        counter.fetch_add(1, Ordering::Relaxed);
        if *n == 1 {
            enc.marshal("one")
        } else {
            Err(Error::decline())
        }
    });
    let second = Marshalers::new().with(|enc: &mut Encoder<'_>, n: &i32| match n {
        1 | 2 => enc.marshal("two"),
        3 => (n * 10).marshal_json(enc),
        _ => Err(Error::decline()),
    });
    let text = Options::new()
        .marshalers(first.join(second))
        .marshal(&[1, 2, 3, 4]);
    assert_eq!(text.unwrap(), r#"["one","two",30,4]"#);
    assert_eq!(calls.load(Ordering::Relaxed), 4);

    let words = Unmarshalers::new().with(|dec: &mut Decoder<'_>| match dec.peek_kind()? {
        Some(Kind::String) => Ok(dec.unmarshal::<String>()?.len()),
        _ => Err(Error::decline()),
    });
    let lengths: Vec<usize> =
        unmarshal_both(&Options::new().unmarshalers(words), r#"["abc", 7]"#).unwrap();
    assert_eq!(lengths, [3, 7]);
}

#[test]
fn declining_too_late_is_an_error() {
    let late = Marshalers::new()
        .with(|enc: &mut Encoder<'_>, _: &u16| enc.marshal(&()).and(Err(Error::decline())));
    let error = Options::new()
        .marshalers(late)
        .marshal(&[1_u16])
        .unwrap_err();
    assert_eq!(
        (error.kind(), error.pointer().as_str()),
        (ErrorKind::Declined, "/0")
    );

    let late = Unmarshalers::new()
        .with(|dec: &mut Decoder<'_>| dec.skip_value().and(Err::<u16, _>(Error::decline())));
    let error = unmarshal_both::<Vec<u16>>(&Options::new().unmarshalers(late), "[1]").unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::Declined, 1));
}

#[test]
fn a_registration_that_cannot_be_honoured_fails_the_call() {
    struct Unmarked;
    impl JsonMarshal for Unmarked {
        fn marshal_json(&self, enc: &mut Encoder<'_>) -> Result<()> {
            enc.marshal("secret")
        }
    }
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    struct Inner {
        secret: u8,
    }
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    struct Outer {
        #[json(embed)]
        inner: Option<Inner>,
    }
    fn hiding<T: JsonMarshal + 'static>() -> Options {
        Options::new()
            .marshalers(Marshalers::new().with(|enc: &mut Encoder<'_>, _: &T| enc.marshal(&())))
    }
    let reading = Unmarshalers::new()
        .with(|dec: &mut Decoder<'_>| dec.skip_value().map(|()| Inner { secret: 0 }));
    let errors = [
        (
            hiding::<Unmarked>().marshal(&Unmarked).unwrap_err(),
            "Unmarked",
        ),
        (
            hiding::<Cow<'static, str>>()
                .marshal(&Cow::from("x"))
                .unwrap_err(),
            "Cow",
        ),
        (
            hiding::<Inner>()
                .marshal(&Outer {
                    inner: Some(Inner { secret: 1 }),
                })
                .unwrap_err(),
            "Inner",
        ),
        (
            Options::new()
                .unmarshalers(reading)
                .unmarshal::<Outer>(r#"{"secret":1}"#)
                .unwrap_err(),
            "Inner",
        ),
    ];
    for (error, type_name) in errors {
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        assert!(error.message().contains(type_name), "{error}");
    }
}

#[test]
fn keys_that_a_function_makes_equal_are_duplicates() {
    let lower = Marshalers::new()
        .with(|enc: &mut Encoder<'_>, s: &String| enc.marshal(s.to_lowercase().as_str()));
    let map = BTreeMap::from([("A".to_owned(), 1), ("a".to_owned(), 2)]);
    let error = Options::new().marshalers(lower).marshal(&map).unwrap_err();
    assert_eq!(
        (error.kind(), error.pointer().as_str()),
        (ErrorKind::DuplicateName, "/a")
    );
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Release {
    #[json(foreign)]
    current: Version,
    #[json(foreign)]
    next: Option<Version>,
    #[json(foreign)]
    past: Vec<Version>,
    #[json(foreign)]
    pins: BTreeMap<String, Version>,
    #[json(foreign)]
    downloads: BTreeMap<Version, u32>,
}

fn versions() -> Options {
    let write = |enc: &mut Encoder<'_>, v: &Version| enc.marshal(&v.to_string());
    let read = |dec: &mut Decoder<'_>| {
        dec.unmarshal::<String>()?
            .parse::<Version>()
            .map_err(Error::custom)
    };
    Options::new()
        .marshalers(Marshalers::new().with_foreign(write))
        .unmarshalers(Unmarshalers::new().with_foreign(read))
}

#[test]
fn foreign_reaches_through_containers() {
    let text = r#"{"current":"1.2.3","next":"2.0.0-rc.1","past":["0.1.0"],"pins":{"a":"0.2.0"},"downloads":{"1.2.3":9}}"#;
    let release: Release = unmarshal_both(&versions(), text).unwrap();
    assert_eq!(release.downloads[&Version::new(1, 2, 3)], 9);
    assert_eq!(versions().marshal(&release).unwrap(), text);

    let Foreign(version) = versions()
        .unmarshal::<Foreign<Version>>(r#""3.0.0""#)
        .unwrap();
    assert_eq!(versions().marshal(&Foreign(version)).unwrap(), r#""3.0.0""#);
}

#[test]
fn a_foreign_value_has_no_zero_and_needs_its_function() {
    let fault = |text: &str| {
        let error = unmarshal_both::<Release>(&versions(), text).unwrap_err();
        (error.kind(), error.pointer().to_string())
    };
    assert_eq!(fault("{}"), (ErrorKind::MissingMember, String::new()));
    assert_eq!(
        fault(r#"{"current":null}"#),
        (ErrorKind::WrongKind, "/current".into())
    );
    assert_eq!(
        fault(r#"{"past":["1.0.0","x"]}"#),
        (ErrorKind::Custom, "/past/1".into())
    );

    let error = unmarshal::<Release>(r#"{"current":"1.0.0"}"#).unwrap_err();
    assert!(error.message().contains("semver::Version"), "{error}");
    assert_eq!((error.kind(), error.offset()), (ErrorKind::Unsupported, 11));
}

#[test]
fn a_generic_part_of_a_foreign_field_needs_no_impl() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Index<K: Ord, V> {
        #[json(foreign)]
        entries: BTreeMap<K, Option<V>>,
    }
    let options = Options::new()
        .marshalers(
            Marshalers::new()
                .with_foreign(|enc: &mut Encoder<'_>, v: &Version| enc.marshal(&v.major)),
        )
        .unmarshalers(
            Unmarshalers::new()
                .with_foreign(|dec: &mut Decoder<'_>| Ok(Version::new(dec.unmarshal()?, 0, 0))),
        );
    let text = r#"{"entries":{"1":2,"3":null}}"#;
    let index: Index<u8, Version> = options.unmarshal(text).unwrap();
    assert_eq!(index.entries[&1], Some(Version::new(2, 0, 0)));
    assert_eq!(options.marshal(&index).unwrap(), text);
    assert!(marshal(&index).unwrap_err().message().contains("Version"));
}

#[test]
fn a_pointer_to_a_trait_object_is_one_foreign_type() {
    #[derive(JsonMarshal, JsonUnmarshal)]
    struct Labels {
        #[json(foreign)]
        all: Vec<Box<dyn std::fmt::Display>>,
    }
    type Label = Box<dyn std::fmt::Display>;
    let options =
        Options::new()
            .marshalers(
                Marshalers::new().with_foreign(|enc: &mut Encoder<'_>, label: &Label| {
                    enc.marshal(&label.to_string())
                }),
            )
            .unmarshalers(Unmarshalers::new().with_foreign(|dec: &mut Decoder<'_>| {
                Ok(Box::new(dec.unmarshal::<u8>()?) as Label)
            }));
    let labels: Labels = options.unmarshal(r#"{"all":[1]}"#).unwrap();
    assert_eq!(options.marshal(&labels).unwrap(), r#"{"all":["1"]}"#);
}

#[test]
fn an_adapter_on_a_type_parameter_never_hides_a_function() {
    use json_core::adapter::{MarshalAs, UnmarshalAs};

    struct Blank;
    impl<T> MarshalAs<T> for Blank {
        fn marshal_as(_: &T, enc: &mut Encoder<'_>) -> Result<()> {
            enc.marshal(&())
        }
    }
    impl<'de, T: JsonUnmarshal<'de>> UnmarshalAs<'de, T> for Blank {
        fn unmarshal_as(dec: &mut Decoder<'de>) -> Result<T> {
            T::unmarshal_json(dec)
        }
    }
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    struct Any<T>(#[json(with = "Vec<Blank>")] Vec<T>);
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    struct Owned<T: 'static>(#[json(with = "Vec<Blank>")] Vec<T>);

    let owned: Owned<Money> = money().unmarshal(r#"["1.00"]"#).unwrap();
    assert_eq!(money().marshal(&owned).unwrap(), r#"["1.00"]"#);
    let written = money().marshal(&Any(owned.0)).unwrap_err();
    let read = money().unmarshal::<Any<Money>>("[1]").unwrap_err();
    for error in [written, read] {
        assert_eq!(
            (error.kind(), error.pointer().as_str()),
            (ErrorKind::Unsupported, "/0")
        );
    }
    assert_eq!(money().marshal(&Any(vec!["other"])).unwrap(), "[null]");
}
