//! A type for each family of attributes, and holders that put any of them in each kind of place.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::Arc;
use std::time::Duration;

use json_core::{JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned, Map, Number, Value, json};
use tests::Random;

pub trait Subject: JsonMarshal + JsonUnmarshalOwned + Clone + Debug + PartialEq {
    /// A value that meets its constraints.
    fn make(random: &mut Random) -> Self;

    /// Checks the constraints by hand.
    fn is_valid(&self) -> bool {
        true
    }
}

fn word(random: &mut Random) -> String {
    random
        .pick(&["", "a", "null", "7", "é\"\n", "long enough"])
        .into()
}

fn small(random: &mut Random) -> u16 {
    random.pick(&[0, 1, 3, 500])
}

fn maybe<T>(random: &mut Random, make: fn(&mut Random) -> T) -> Option<T> {
    (random.below(3) > 0).then(|| make(random))
}

fn some<T>(random: &mut Random, make: fn(&mut Random) -> T) -> Vec<T> {
    Vec::from_iter((0..random.below(3)).map(|_| make(random)))
}

fn named<T, All: FromIterator<(String, T)>>(
    random: &mut Random,
    make: fn(&mut Random) -> T,
) -> All {
    All::from_iter(
        (0..)
            .zip(some(random, make))
            .map(|(index, value)| (format!("k{index}"), value)),
    )
}

/// Defines each type with the derives, how to make one, and perhaps how to check one.
macro_rules! subjects {
    ($(
        $(#[$($attribute:tt)*])* $kind:ident $name:ident $(<$inner:ident>)? { $($body:tt)* }
        make |$random:ident| $make:expr $(, valid |$this:ident| $is_valid:expr)?;
    )*) => {$(
        #[derive(Clone, Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
        $(#[$($attribute)*])*
        pub $kind $name $(<$inner>)? { $($body)* }

        impl $(<$inner: Subject>)? Subject for $name $(<$inner>)?
        where
            Self: JsonMarshal + JsonUnmarshalOwned,
        {
            fn make($random: &mut Random) -> Self {
                $make
            }

            $(fn is_valid(&self) -> bool {
                let $this = self;
                $is_valid
            })?
        }
    )*};
}

fn is_ordered(span: &Constrained) -> Result<(), &'static str> {
    (span.low <= span.high)
        .then_some(())
        .ok_or("low is above high")
}

subjects! {
    struct Defaults {
        #[json(default = 3)]
        tries: u16,
        #[json(default = Some(1))]
        limit: Option<u16>,
        #[json(alias = "title")]
        label: String,
    }
    make |random| Self { tries: small(random), limit: maybe(random, small), label: word(random) };

    struct Omitted {
        #[json(omitzero)]
        count: u16,
        #[json(omitempty)]
        words: Vec<String>,
        #[json(omitzero)]
        note: Option<String>,
        change: Option<Option<u16>>,
    }
    make |random| Self {
        count: small(random),
        words: some(random, word),
        note: maybe(random, word),
        change: maybe(random, |random| maybe(random, small)),
    };

    #[json(validate = is_ordered)]
    struct Constrained {
        #[json(range = 1..=600)]
        low: u16,
        #[json(default = 600, range = ..=600)]
        high: u16,
        #[json(len = 1..=12)]
        code: String,
        #[json(len = ..=2)]
        counts: BTreeMap<String, u16>,
    }
    make |random| Self {
        low: 1 + small(random),
        high: random.pick(&[501, 600]),
        code: word(random) + "x",
        counts: named(random, small),
    },
    valid |it| (1..=it.high).contains(&it.low)
        && it.high <= 600
        && (1..=12).contains(&it.code.chars().count())
        && it.counts.len() <= 2;

    struct Adapted {
        #[json(string)]
        quoted: u64,
        #[json(format = "hex")]
        digest: Vec<u8>,
        #[json(format = "units")]
        wait: Option<Duration>,
        #[json(with = "Vec<json_core::adapter::Text>")]
        flags: Vec<bool>,
    }
    make |random| Self {
        quoted: random.bits(),
        digest: word(random).into(),
        wait: maybe(random, |random| Duration::from_millis(small(random).into())),
        flags: some(random, |random| random.below(2) == 0),
    };

    struct Dynamic {
        float: f64,
        number: Number,
        tree: Value,
        #[json(embed)]
        rest: Map<u16>,
    }
    make |random| Self {
        float: random.pick(&[0.0, 2.0, 0.1, 1e300]),
        number: random.pick(&["1", "2.5", "9007199254740993"]).parse().unwrap(),
        tree: json!({"a": {"b": small(random), "c": [null]}, "d": word(random)}),
        rest: named(random, small),
    };

    #[json(try_from = "Defaults", into = "Defaults")]
    struct Converted {
        checked: Defaults,
    }
    make |random| Self { checked: Defaults { tries: 1 + small(random), ..Defaults::make(random) } },
    valid |it| it.checked.tries > 0;

    enum External {
        Unit,
        Pair(u16, String),
        Inner(Constrained),
        Named { size: u16, tag: Option<String> },
    }
    make |random| match random.below(4) {
        0 => Self::Unit,
        1 => Self::Pair(small(random), word(random)),
        2 => Self::Inner(Constrained::make(random)),
        _ => Self::Named { size: small(random), tag: maybe(random, word) },
    },
    valid |it| !matches!(it, Self::Inner(inner) if !inner.is_valid());

    #[json(tag = "type")]
    enum Internal {
        Unit,
        Circle { colour: String, #[json(range = 1..)] radius: u16 },
        Square { colour: String, side: u16 },
    }
    make |random| match random.below(3) {
        0 => Self::Unit,
        1 => Self::Circle { colour: word(random), radius: 1 + small(random) },
        _ => Self::Square { colour: word(random), side: small(random) },
    },
    valid |it| !matches!(it, Self::Circle { radius: 0, .. });

    #[json(tag = "op", content = "args")]
    enum Adjacent {
        Stop,
        Say(String),
        Shout(String),
        Set(Omitted),
    }
    make |random| match random.below(4) {
        0 => Self::Stop,
        1 => Self::Say(word(random)),
        2 => Self::Shout(word(random)),
        _ => Self::Set(Omitted::make(random)),
    };

    #[json(untagged)]
    enum Untagged {
        Ok { #[json(omitempty)] items: Vec<u16> },
        Failed { error: String },
        Retry { error: String, after: u16 },
        Checked(Constrained),
    }
    make |random| match random.below(4) {
        0 => Self::Ok { items: some(random, small) },
        1 => Self::Failed { error: word(random) },
        2 => Self::Retry { error: word(random), after: small(random) },
        _ => Self::Checked(Constrained::make(random)),
    },
    valid |it| !matches!(it, Self::Checked(inner) if !inner.is_valid());

    struct Holder<T> {
        one: T,
        list: Vec<T>,
        shared: Option<Arc<T>>,
        map: BTreeMap<String, T>,
    }
    make |random| Self {
        one: T::make(random),
        list: some(random, T::make),
        shared: maybe(random, T::make).map(Arc::new),
        map: named(random, T::make),
    },
    valid |it| [&it.one].into_iter().chain(&it.list).chain(it.shared.as_deref()).chain(it.map.values()).all(T::is_valid);

    struct Embedding<T> {
        id: u16,
        #[json(embed, prefix = "x_")]
        inner: T,
    }
    make |random| Self { id: small(random), inner: T::make(random) },
    valid |it| it.inner.is_valid();

    #[json(tag = "kind")]
    enum Tagging<T> {
        Nothing,
        Beside(T),
    }
    make |random| maybe(random, T::make).map_or(Self::Nothing, Self::Beside),
    valid |it| !matches!(it, Self::Beside(inner) if !inner.is_valid());
}

#[cfg(feature = "ecosystem")]
subjects! {
    #[derive(serde::Serialize, serde::Deserialize)]
    #[json(like_serde)]
    #[serde(rename_all = "camelCase")]
    struct LikeSerde {
        user_name: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        last_seen: Option<u16>,
        span: std::ops::Range<u16>,
    }
    make |random| Self { user_name: word(random), last_seen: maybe(random, small), span: small(random)..small(random) };

    struct Bridged {
        #[json(serde)]
        account: LikeSerde,
        #[json(serde)]
        weights: Vec<f64>,
    }
    make |random| Self { account: LikeSerde::make(random), weights: some(random, |random| random.pick(&[2.0, 0.1])) };
}

impl TryFrom<Defaults> for Converted {
    type Error = &'static str;

    fn try_from(checked: Defaults) -> Result<Self, Self::Error> {
        (checked.tries > 0)
            .then_some(Self { checked })
            .ok_or("no tries")
    }
}

impl From<Converted> for Defaults {
    fn from(converted: Converted) -> Self {
        converted.checked
    }
}
