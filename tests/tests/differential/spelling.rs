//! Names are compared a block at a time, and whitespace is predicted. Neither may show in a result.

use json_core::{ErrorKind, JsonUnmarshal, Map, Options, RawValue};

fn both_ways(test: impl Fn(&Options)) {
    test(&Options::new());
    test(&Options::new().__general_paths_only());
}

/// Keeps a value away from the end of the input, where no block fits.
fn padded(text: &str) -> String {
    format!("{text}{:64}", "")
}

const ALPHABET: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJ";

macro_rules! named {
    ($($field:ident $variant:ident $name:literal,)*) => {
        #[derive(Debug, Default, PartialEq, JsonUnmarshal)]
        struct Fields {
            $(#[json(rename = $name)] $field: Option<u32>,)*
        }

        #[derive(Debug, JsonUnmarshal)]
        enum External {
            $(#[json(rename = $name)] $variant(u32),)*
        }

        #[derive(Debug, JsonUnmarshal)]
        #[json(tag = "t")]
        enum Internal {
            $(#[json(rename = $name)] $variant,)*
        }

        const NAMES: &[&str] = &[$($name),*];

        fn name_in_fields(fields: &Fields) -> Option<&'static str> {
            None $(.or(fields.$field.map(|_| $name)))*
        }

        fn name_of_external(value: External) -> &'static str {
            match value {
                $(External::$variant(number) => (number == 1).then_some($name).unwrap(),)*
            }
        }

        fn name_of_internal(value: Internal) -> &'static str {
            match value {
                $(Internal::$variant => $name,)*
            }
        }
    };
}

named! {
    f0 V0 "",
    f1 V1 "a",
    f12 V12 "abcdefghijkl",
    f13 V13 "abcdefghijklm",
    f14 V14 "abcdefghijklmn",
    f15 V15 "abcdefghijklmno",
    f16 V16 "abcdefghijklmnop",
    f28 V28 "abcdefghijklmnopqrstuvwxyzAB",
    f29 V29 "abcdefghijklmnopqrstuvwxyzABC",
    f30 V30 "abcdefghijklmnopqrstuvwxyzABCD",
    f31 V31 "abcdefghijklmnopqrstuvwxyzABCDE",
    f32 V32 "abcdefghijklmnopqrstuvwxyzABCDEF",
}

#[test]
fn a_name_matches_only_if_every_byte_does() {
    let starts = (0..=ALPHABET.len()).map(|len| &ALPHABET[..len]);
    let names = starts.flat_map(|name| {
        let changed = (0..name.len()).map(|at| format!("{}?{}", &name[..at], &name[at + 1..]));
        changed.chain([name.to_owned()])
    });
    for name in names {
        let known = NAMES.iter().copied().find(|known| *known == name);
        both_ways(|options| {
            for colon in [":", " :"] {
                let member = padded(&format!(r#"{{"{name}"{colon}1}}"#));
                assert_eq!(name_in_fields(&options.unmarshal(&member).unwrap()), known);
                assert_eq!(options.unmarshal(&member).ok().map(name_of_external), known);
            }
            let tagged = padded(&format!(r#"{{"t":"{name}"}}"#));
            assert_eq!(options.unmarshal(&tagged).ok().map(name_of_internal), known);
        });
    }
}

#[derive(Debug, PartialEq, JsonUnmarshal)]
struct Lists {
    first: Vec<u32>,
    second: Vec<u32>,
}

fn with_gaps(before: &str, last: &str) -> String {
    padded(&format!(
        r#"{{{before}"first":[{before}1,{before}2,{last}3{before}],{last}"second":[]{last}}}"#
    ))
}

#[test]
fn a_gap_may_differ_from_the_one_before() {
    let widths = [0, 1, 2, 14, 15, 16, 30, 31, 32, 33, 255, 256, 257];
    let gap =
        |(start, unit): (&str, &str)| widths.map(|width| start.to_owned() + &unit.repeat(width));
    let gaps = [("\n", " "), ("\r\n", " "), ("\n", "\t"), ("", " ")].map(gap);
    for before in gaps.as_flattened() {
        for last in gaps.as_flattened() {
            let lists: Lists = json_core::unmarshal(&with_gaps(before, last)).unwrap();
            assert_eq!((lists.first, lists.second), (vec![1, 2, 3], vec![]));
        }
    }
}

#[test]
fn a_stray_byte_in_a_gap_of_the_usual_length_is_found() {
    for width in [2, 15, 16, 30] {
        let gap = format!("\n{:width$}", "");
        for (at, stray) in (0..gap.len()).flat_map(|at| [(at, "\0"), (at, "x")]) {
            let input = with_gaps(&gap, &format!("{}{stray}{}", &gap[..at], &gap[at + 1..]));
            let error = json_core::unmarshal::<Lists>(&input).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::InvalidSyntax);
            assert_eq!(error.offset(), input.find(stray).unwrap() as u64);
        }
    }
}

#[test]
fn only_a_list_that_may_be_left_out_is_empty_when_absent() {
    #[derive(Debug, Default, PartialEq, JsonUnmarshal)]
    #[json(required)]
    struct Page {
        #[json(omitempty)]
        tags: Vec<String>,
        #[json(omitzero)]
        title: String,
        lines: Vec<String>,
    }
    both_ways(|options| {
        let page = options.unmarshal::<Page>(&padded(r#"{"lines":[]}"#));
        assert_eq!(page.unwrap(), Page::default());
        let error = options.unmarshal::<Page>(&padded(r#"{"tags":["a"],"title":"b"}"#));
        assert_eq!(error.unwrap_err().kind(), ErrorKind::MissingMember);
    });
}

#[test]
fn a_map_finds_a_duplicate_in_any_spelling() {
    for second in ["a", r"\u0061"] {
        let input = padded(&format!(r#"{{"a":1,"b":2,"{second}":3}}"#));
        let error = json_core::unmarshal::<Map<RawValue>>(&input).unwrap_err();
        assert_eq!(
            (error.kind(), error.offset()),
            (ErrorKind::DuplicateName, 13)
        );
    }
}
