//! `unmarshal_all` finds exactly the mistakes that are planted in valid input, and leaks nothing.

#![allow(dead_code, reason = "the fields are there to be read and dropped")]

use std::cell::Cell;
use std::collections::BTreeMap;

use json_core::ErrorKind::{self, *};
use json_core::{Decoder, JsonUnmarshal, Map, Options, Result, unmarshal, unmarshal_all};
use tests::{Random, position};

use crate::heap;

thread_local!(static ALIVE: Cell<isize> = const { Cell::new(0) });

/// A string that counts how many of its kind are alive, and has no zero.
#[derive(Debug)]
struct Owned(String);

impl<'de> JsonUnmarshal<'de> for Owned {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
        let text = dec.unmarshal()?;
        ALIVE.set(ALIVE.get() + 1);
        Ok(Self(text))
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        ALIVE.set(ALIVE.get() - 1);
    }
}

#[derive(Debug, JsonUnmarshal)]
#[json(reject_unknown)]
struct Leaf {
    text: Owned,
    #[json(range = 1..=100)]
    size: u8,
}

#[derive(Debug, JsonUnmarshal)]
#[json(validate = Self::is_ordered)]
struct Ordered {
    low: Owned,
    high: Owned,
}

impl Ordered {
    fn is_ordered(&self) -> Result<(), &'static str> {
        assert!(!self.low.0.is_empty() && !self.high.0.is_empty());
        (self.low.0 <= self.high.0).then_some(()).ok_or("unordered")
    }
}

#[derive(Debug, JsonUnmarshal)]
struct Pair(Owned, Box<Node>);

#[derive(Debug, JsonUnmarshal)]
#[json(tag = "type")]
enum Internal {
    Fields { left: Owned, right: Box<Node> },
    Lifted(Box<Ordered>),
}

#[derive(Debug, JsonUnmarshal)]
#[json(tag = "kind", content = "body", reject_unknown)]
enum Adjacent {
    Two(Owned, Box<Node>),
    Named { text: Owned, node: Box<Node> },
}

#[derive(Debug, JsonUnmarshal)]
#[json(untagged)]
enum Untagged {
    Text(Owned),
    List(Vec<Owned>),
}

#[derive(Debug, JsonUnmarshal)]
enum Choice {
    First(Owned),
    Second(Box<Node>),
}

#[derive(Debug, JsonUnmarshal)]
struct Embeds {
    own: Owned,
    #[json(embed)]
    ordered: Option<Box<Ordered>>,
    #[json(embed)]
    rest: Map<Node>,
}

#[derive(Debug, JsonUnmarshal)]
#[json(reject_unknown)]
struct EmbeddedEnums {
    own: Owned,
    #[json(embed)]
    internal: Internal,
    #[json(embed)]
    adjacent: Option<Box<Adjacent>>,
    #[json(embed)]
    choice: Choice,
}

#[derive(Debug, JsonUnmarshal)]
enum Node {
    Nothing,
    Leaf(Leaf),
    Untagged(Untagged),
    Ordered(Ordered),
    List(Vec<Node>),
    Map(BTreeMap<u8, Node>),
    Array([Owned; 3]),
    Tuple((Owned, Box<Node>)),
    Pair(Pair),
    Two(Owned, Box<Node>),
    Named { text: Owned, node: Box<Node> },
    Internal(Internal),
    Adjacent(Adjacent),
    Embeds(Embeds),
    EmbeddedEnums(Box<EmbeddedEnums>),
}

/// A mistake's kind, pointer and offset.
type Mistake = (ErrorKind, String, u64);

/// Some JSON, and its mistakes in the order of reporting, placed from its own start.
#[derive(Default)]
struct Json {
    text: String,
    mistakes: Vec<Mistake>,
}

/// A name, what is wrong with it, and its value.
type Member = (&'static str, Option<ErrorKind>, Json);

fn good(text: &str) -> Json {
    let text = text.into();
    Json {
        text,
        mistakes: Vec::new(),
    }
}

impl Json {
    /// Notes a mistake in the whole value, which is found after those inside it.
    fn failing(mut self, kind: ErrorKind) -> Self {
        self.mistakes.push((kind, String::new(), 0));
        self
    }

    fn push_item(&mut self, token: &str, item: Self) {
        for (kind, pointer, offset) in item.mistakes {
            let offset = offset + self.text.len() as u64;
            self.mistakes
                .push((kind, format!("/{token}{pointer}"), offset));
        }
        self.text += &item.text;
    }
}

fn array(items: impl IntoIterator<Item = Json>) -> Json {
    let mut json = good("[");
    for (index, item) in items.into_iter().enumerate() {
        json.text += if index == 0 { "" } else { ", " };
        json.push_item(&index.to_string(), item);
    }
    json.text += "]";
    json
}

struct Planter {
    random: Random,
    /// One in so many chances of a mistake is taken, or none if it is 0.
    rarity: usize,
    depth: usize,
}

impl Planter {
    fn plants(&mut self) -> bool {
        self.rarity > 0 && self.random.below(self.rarity) == 0
    }

    /// The members in any order. The object `lacks` one if that is set.
    fn object(&mut self, mut members: Vec<Member>, lacks: bool) -> Json {
        let mut json = good("{");
        while !members.is_empty() {
            let (name, fault, value) = members.remove(self.random.below(members.len()));
            let quoted = good(&format!("{name:?}"));
            json.push_item(name, fault.into_iter().fold(quoted, Json::failing));
            json.text += self.random.pick(&[":", ": ", " :\n"]);
            json.push_item(name, value);
            json.text += if members.is_empty() { "" } else { "," };
        }
        json.text += "}";
        match lacks {
            true => json.failing(MissingMember),
            false => json,
        }
    }

    /// An object whose first member is required, and which may refuse unknown ones.
    fn fields(&mut self, mut members: Vec<Member>, rejects_unknown: bool) -> Json {
        let lacks = self.plants();
        members.drain(..usize::from(lacks));
        if rejects_unknown && self.plants() {
            members.push(("stray", Some(UnknownName), good(r#"{"a":[1]}"#)));
        }
        self.object(members, lacks)
    }

    fn owned_as(&mut self, text: &str) -> Json {
        match self.plants() {
            true => good(
                self.random
                    .pick(&["1", "true", r#"["a",{}]"#, r#"{"a":[]}"#]),
            )
            .failing(WrongKind),
            false => good(text),
        }
    }

    fn owned(&mut self) -> Json {
        self.owned_as(r#""text""#)
    }

    fn leaf(&mut self) -> Json {
        let size = match self.plants() {
            true => {
                let (text, kind) = self.random.pick(&[
                    ("0", Constraint),
                    ("300", OutOfRange),
                    ("null", WrongKind),
                ]);
                good(text).failing(kind)
            }
            false => good("7"),
        };
        let members = vec![("text", None, self.owned()), ("size", None, size)];
        self.fields(members, true)
    }

    /// The members of an `Ordered`, and whether its `validate` will refuse them.
    fn ordered(&mut self) -> (Vec<Member>, bool) {
        let is_unordered = self.plants();
        let low = self.owned_as(if is_unordered { r#""z""# } else { r#""a""# });
        let high = self.owned();
        let is_refused = is_unordered && low.mistakes.is_empty() && high.mistakes.is_empty();
        (vec![("low", None, low), ("high", None, high)], is_refused)
    }

    fn two(&mut self) -> Json {
        let mut items = vec![self.owned(), self.node()];
        if !self.plants() {
            return array(items);
        }
        match self.random.below(2) {
            0 => items.truncate(1),
            _ => items.push(good("[0]")),
        }
        array(items).failing(WrongLength)
    }

    fn named(&mut self) -> Json {
        let members = vec![("text", None, self.owned()), ("node", None, self.node())];
        self.fields(members, false)
    }

    /// A tag and its variant's members. Those are not checked after a bad tag.
    fn tagged(
        &mut self,
        name: &'static str,
        tag: &str,
        members: impl FnOnce(&mut Self) -> Vec<Member>,
    ) -> Vec<Member> {
        let (rarity, mut tag) = (self.rarity, good(&format!("{tag:?}")));
        if self.plants() {
            let (text, kind) = self
                .random
                .pick(&[(r#""Other""#, UnknownVariant), ("[1]", WrongKind)]);
            (self.rarity, tag) = (0, good(text).failing(kind));
        }
        let mut members = members(self);
        self.rarity = rarity;
        members.push((name, None, tag));
        members
    }

    fn internal(&mut self) -> Vec<Member> {
        match self.random.below(2) {
            0 => self.tagged("type", "Fields", |this| {
                vec![("left", None, this.owned()), ("right", None, this.node())]
            }),
            _ => self.tagged("type", "Lifted", |this| {
                vec![("low", None, this.owned()), ("high", None, this.owned())]
            }),
        }
    }

    fn adjacent(&mut self) -> Vec<Member> {
        match self.random.below(2) {
            0 => self.tagged("kind", "Two", |this| vec![("body", None, this.two())]),
            _ => self.tagged("kind", "Named", |this| vec![("body", None, this.named())]),
        }
    }

    fn embeds(&mut self) -> Json {
        let (mut members, is_refused) = match self.random.below(3) {
            0 => (Vec::new(), false),
            _ => self.ordered(),
        };
        let others = [
            ("own", self.owned()),
            ("x", self.node()),
            ("y", self.node()),
        ];
        members.extend(others.map(|(name, value)| (name, None, value)));
        let json = self.object(members, false);
        is_refused
            .then_some(Custom)
            .into_iter()
            .fold(json, Json::failing)
    }

    fn embedded_enums(&mut self) -> Json {
        let mut members = vec![("own", None, self.owned())];
        members.extend(self.internal());
        if self.random.below(3) > 0 {
            members.extend(self.adjacent());
        }
        members.push(match self.random.below(2) {
            0 => ("First", None, self.owned()),
            _ => ("Second", None, self.node()),
        });
        // Beside a bad tag, any name could be the intended variant's.
        let is_bad_tag = |(name, _, value): &Member| {
            ["type", "kind"].contains(name) && !value.mistakes.is_empty()
        };
        let rejects_unknown = !members.iter().any(is_bad_tag);
        self.fields(members, rejects_unknown)
    }

    /// Only the first mistake in it is reported.
    fn untagged(&mut self) -> Json {
        let mut json = match self.random.below(2) {
            0 => good(r#""text""#),
            _ => array([good(r#""text""#), self.owned(), self.owned()]),
        };
        json.mistakes.truncate(1);
        json
    }

    fn map(&mut self) -> Json {
        let mut members = vec![("1", None, self.node()), ("2", None, self.node())];
        if self.plants() {
            members.push(("300", Some(OutOfRange), good(r#""Nothing""#)));
        }
        self.object(members, false)
    }

    fn node(&mut self) -> Json {
        self.depth += 1;
        let (variant, payload) = match self.random.below(if self.depth < 4 { 15 } else { 5 }) {
            0 => ("Nothing", Json::default()),
            1 => ("Leaf", self.leaf()),
            2 => ("Untagged", self.untagged()),
            3 => {
                let (members, is_refused) = self.ordered();
                let json = self.object(members, false);
                (
                    "Ordered",
                    is_refused
                        .then_some(Custom)
                        .into_iter()
                        .fold(json, Json::failing),
                )
            }
            4 => ("Array", array([self.owned(), self.owned(), self.owned()])),
            5 => ("List", array([self.node(), self.node(), self.node()])),
            6 => ("Map", self.map()),
            7 => ("Tuple", self.two()),
            8 => ("Pair", self.two()),
            9 => ("Two", self.two()),
            10 => ("Named", self.named()),
            11 => {
                let members = self.internal();
                ("Internal", self.object(members, false))
            }
            12 => {
                let members = self.adjacent();
                ("Adjacent", self.object(members, false))
            }
            13 => ("Embeds", self.embeds()),
            _ => ("EmbeddedEnums", self.embedded_enums()),
        };
        self.depth -= 1;
        match (variant, self.plants()) {
            ("Nothing", false) => good(r#""Nothing""#),
            ("Nothing", true) => good(r#""Nohting""#).failing(UnknownVariant),
            _ => self.object(vec![(variant, None, payload)], false),
        }
    }
}

fn assert_found(json: &Json, most: usize) {
    let options = Options::new().max_errors(most);
    let errors = options.unmarshal_all::<Node>(&json.text).err();
    let found = errors.iter().flatten();
    let found = found.map(|error| (error.kind(), error.pointer().to_string(), error.offset()));
    let expected = &json.mistakes[..json.mistakes.len().min(most)];
    assert_eq!(Vec::from_iter(found), expected, "{}", json.text);
    let is_truncated = errors.as_ref().is_some_and(|errors| errors.is_truncated());
    assert_eq!(is_truncated, json.mistakes.len() > most, "{}", json.text);
    let first = unmarshal::<Node>(&json.text).err();
    assert_eq!(
        first.as_ref().map(position),
        errors.map(|errors| position(&errors[0]))
    );
}

#[test]
fn exactly_the_planted_mistakes_come_back() {
    // Whatever is made once for a thread or a type is made now.
    drop(unmarshal_all::<Node>(r#"{"Map":{"1":1}}"#));
    let mut planted = 0;
    for seed in 0..1500 {
        let rarity = [0, 3, 8, 20][seed as usize % 4];
        let mut planter = Planter {
            random: Random(seed),
            rarity,
            depth: 0,
        };
        let json = planter.node();
        planted += json.mistakes.len();
        let usage = heap::measure(|| {
            assert_found(&json, usize::MAX);
            assert_found(&json, 1 + planter.random.below(json.mistakes.len() + 1));
            // A syntax error ends the reading with mistakes already noted.
            let cut = &json.text[..planter.random.below(json.text.len())];
            let errors = unmarshal_all::<Node>(cut).unwrap_err();
            assert_eq!(errors.last().unwrap().kind(), UnexpectedEnd, "{cut}");
        });
        assert_eq!((ALIVE.get(), usage.leaked), (0, 0), "{}", json.text);
    }
    assert!(planted > 1000, "{planted}");
}
