//! A member that is written in one step is written as its name and its value would be.

use std::collections::BTreeMap;

use json_core::{Encoder, ErrorKind, JsonMarshal, Marshalers, Options};

#[derive(JsonMarshal)]
struct Holder<T> {
    a: T,
}

#[test]
fn strings_of_every_length_escape_at_every_place() {
    let layouts = [
        Options::new(),
        Options::new().indent("  "),
        Options::new().escape_for_html(true),
    ];
    for (len, place) in (0..135).flat_map(|len| (0..=len).map(move |place| (len, place))) {
        let (odd, spelled) = [("\"", "\\\""), ("\\", "\\\\"), ("\n", "\\n"), ("é", "é")][place % 4];
        let around = |middle| match place < len {
            true => ["x".repeat(place), "y".repeat(len - place - 1)].join(middle),
            false => "x".repeat(len),
        };
        let (text, json) = (around(odd), format!("\"{}\"", around(spelled)));
        let value = (Holder { a: &text }, BTreeMap::from([(&text, &text)]), &text);
        for options in &layouts {
            let written = options.marshal(&value).unwrap().replace([' ', '\n'], "");
            assert_eq!(
                written,
                format!("[{{\"a\":{json}}},{{{json}:{json}}},{json}]")
            );
        }
    }
}

#[test]
fn floats_with_few_places_keep_their_form() {
    let with_point = Options::new().format_float_with_point(true);
    for (a, plain, pointed) in [
        (0.0, "0", "0.0"),
        (-0.0, "-0", "-0.0"),
        (-120.0, "-120", "-120.0"),
        (19.99, "19.99", "19.99"),
        (1e-6, "0.000001", "0.000001"),
        (1e-7, "1e-7", "1e-7"),
        (999_999_999.999_999, "999999999.999999", "999999999.999999"),
        (1e9, "1000000000", "1000000000.0"),
    ] {
        let written = |options: &Options| options.marshal(&Holder { a }).unwrap();
        assert_eq!(written(&Options::new()), format!("{{\"a\":{plain}}}"));
        assert_eq!(written(&with_point), format!("{{\"a\":{pointed}}}"));
    }
}

#[test]
fn an_empty_array_heeds_the_options() {
    let value = Holder {
        a: Box::new(Vec::<u16>::new()),
    };
    let count = |enc: &mut Encoder<'_>, items: &Vec<u16>| enc.marshal(&items.len());
    let counting = Options::new().marshalers(Marshalers::new().with(count));
    assert_eq!(counting.marshal(&value).unwrap(), r#"{"a":0}"#);
    let as_null = Options::new().format_nil_slice_as_null(true);
    assert_eq!(as_null.marshal(&value).unwrap(), r#"{"a":null}"#);
    let error = Options::new().max_depth(1).marshal(&value).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooDeep);
    assert_eq!(error.pointer(), "/a");
    let bytes = Holder {
        a: Vec::<u8>::new(),
    };
    assert_eq!(json_core::marshal(&bytes).unwrap(), r#"{"a":""}"#);
}
