//! `text`, `from`, `try_from` and `into`.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::str::FromStr;

use json_core::ErrorKind::{MissingMember, WrongKind};
use json_core::{JsonMarshal, JsonUnmarshal};

use super::{both_ways, error, fails, fails_at, read, write};

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, JsonMarshal, JsonUnmarshal)]
#[json(text, validate = Self::is_released)]
struct Version(u8, u8);

impl Version {
    fn is_released(&self) -> Result<(), &'static str> {
        if self.0 > 0 {
            Ok(())
        } else {
            Err("not released")
        }
    }
}

impl Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}

impl FromStr for Version {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (major, minor) = text.split_once('.').ok_or("no dot")?;
        let number = |part: &str| part.parse().map_err(|_| "not a number");
        Ok(Self(number(major)?, number(minor)?))
    }
}

#[derive(Clone, Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(try_from = "u8", into = u8)]
struct Percent {
    points: u8,
}

impl TryFrom<u8> for Percent {
    type Error = &'static str;

    fn try_from(points: u8) -> Result<Self, Self::Error> {
        if points <= 100 {
            Ok(Self { points })
        } else {
            Err("over a hundred")
        }
    }
}

impl From<Percent> for u8 {
    fn from(percent: Percent) -> Self {
        percent.points
    }
}

#[test]
fn text() {
    both_ways(Version(1, 2), r#""1.2""#);
    both_ways(BTreeMap::from([(Version(1, 2), 3)]), r#"{"1.2":3}"#);
    assert_eq!(read::<Version>(r#""1\u002e2""#), Version(1, 2));
    let refused = fails_at::<Vec<Version>>(r#"["1.2","12"]"#, "/1", r#""12""#);
    assert!(refused.to_string().contains("no dot"), "{refused}");
    fails_at::<Vec<Version>>(r#"["0.1"]"#, "/0", r#""0.1""#);
    fails::<Version>("1.2", WrongKind, "");
}

#[test]
fn try_from_and_into() {
    both_ways(Percent { points: 7 }, "7");
    let refused = fails_at::<Vec<Percent>>("[1,101]", "/1", "101");
    assert!(refused.to_string().contains("over a hundred"), "{refused}");
}

#[test]
fn a_converted_type_has_no_zero() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Progress {
        #[json(omitzero, string)]
        done: Percent,
    }
    both_ways(
        Progress {
            done: Percent { points: 0 },
        },
        r#"{"done":"0"}"#,
    );
    assert_eq!(error::<Progress>("{}").kind(), MissingMember);
    fails::<Progress>(r#"{"done":null}"#, WrongKind, "/done");
    fails::<Version>("null", WrongKind, "");
}

#[test]
fn from_alone_leaves_writing_to_the_fields() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(from = "Option<u8>")]
    struct Count {
        count: u8,
    }
    impl From<Option<u8>> for Count {
        fn from(count: Option<u8>) -> Self {
            Self {
                count: count.unwrap_or(1),
            }
        }
    }
    #[derive(JsonMarshal)]
    struct Holder {
        #[json(omitzero)]
        inner: Count,
    }
    assert_eq!(
        read::<[Count; 2]>("[null,4]"),
        [Count { count: 1 }, Count { count: 4 }]
    );
    assert_eq!(
        write(&Holder {
            inner: Count { count: 0 }
        }),
        r#"{"inner":{"count":0}}"#
    );
}

#[test]
fn generic_and_borrowing_conversions() {
    #[derive(Clone, Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(try_from = "Vec<T>", into = "Vec<T>")]
    struct NonEmpty<T>(Vec<T>);
    impl<T> TryFrom<Vec<T>> for NonEmpty<T> {
        type Error = &'static str;

        fn try_from(items: Vec<T>) -> Result<Self, Self::Error> {
            if items.is_empty() {
                Err("empty")
            } else {
                Ok(Self(items))
            }
        }
    }
    impl<T> From<NonEmpty<T>> for Vec<T> {
        fn from(items: NonEmpty<T>) -> Self {
            items.0
        }
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(from = "&'a str")]
    struct Trimmed<'a>(&'a str);
    impl<'a> From<&'a str> for Trimmed<'a> {
        fn from(text: &'a str) -> Self {
            Self(text.trim())
        }
    }
    both_ways(NonEmpty(vec![true]), "[true]");
    error::<NonEmpty<bool>>("[]");
    assert_eq!(
        json_core::unmarshal::<Trimmed<'_>>(r#"" t ""#).unwrap(),
        Trimmed("t")
    );
}
