//! Enums with `repr`.

use std::collections::BTreeMap;

use json_core::ErrorKind::{MissingMember, OutOfRange, UnknownVariant, Unsupported, WrongKind};
use json_core::{JsonMarshal, JsonUnmarshal, Options, marshal};

use super::{both_ways, fails, merged, outcome, read};

const BASE: i8 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, JsonMarshal, JsonUnmarshal)]
#[json(repr)]
#[repr(i8)]
enum Level {
    Below = -1,
    #[json(default)]
    Zero,
    #[json(alias = 99)]
    High = BASE * 2,
    Higher,
    #[json(skip)]
    Secret,
}

#[test]
fn a_variant_is_its_discriminant() {
    both_ways(
        [Level::Below, Level::Zero, Level::High, Level::Higher],
        "[-1,0,20,21]",
    );
    both_ways(BTreeMap::from([(Level::High, 1)]), r#"{"20":1}"#);
    assert_eq!(read::<Level>("99"), Level::High);
    assert_eq!(merged(Level::High, "-1"), Level::Below);
    let error = fails::<Vec<Level>>("[0, 22]", UnknownVariant, "/1");
    assert_eq!(
        (error.offset(), error.reason()),
        (4, "unknown variant; expected -1, 0, 20, 21")
    );
    fails::<Level>(r#""High""#, WrongKind, "");
    assert_eq!(marshal(&Level::Secret).unwrap_err().kind(), Unsupported);
}

#[test]
fn only_a_default_variant_is_a_zero() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(repr)]
    enum Plain {
        First,
        Second,
    }
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Holder {
        #[json(omitzero)]
        level: Level,
        #[json(string)]
        plain: Plain,
    }
    both_ways(
        Holder {
            level: Level::Zero,
            plain: Plain::Second,
        },
        r#"{"plain":"1"}"#,
    );
    fails::<Holder>("{}", MissingMember, "");
    fails::<Plain>("null", WrongKind, "");
    assert_eq!(read::<Level>("null"), Level::Zero);
    assert_eq!(
        outcome::<Level>(&Options::strict(), "null")
            .unwrap_err()
            .kind(),
        WrongKind
    );
}

#[test]
fn other_takes_unknown_integers() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(repr)]
    #[repr(u8)]
    enum Held {
        One = 1,
        #[json(other)]
        Unknown(u16),
    }
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(repr)]
    #[repr(u8)]
    enum Dropped {
        One = 1,
        #[json(other)]
        Unknown = 255,
    }
    both_ways(
        [Held::One, Held::Unknown(2), Held::Unknown(300)],
        "[1,2,300]",
    );
    fails::<Held>("70000", OutOfRange, "");
    both_ways([Dropped::One, Dropped::Unknown], "[1,255]");
    assert_eq!(read::<Dropped>("7"), Dropped::Unknown);
}
