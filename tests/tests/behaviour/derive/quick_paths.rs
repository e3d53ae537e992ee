//! Holds the drivers' shortcuts to their general way, on random objects. A merge takes no shortcut,
//! a one-byte reader cannot look ahead for a tag, and indented output is written member by member.

use std::collections::BTreeMap;
use std::fmt::Debug;

use json_core::{JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned, Options, RawValue, Value};
use tests::{Random, position};

use super::{outcome, read, write};

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
struct Inner {
    b: String,
    #[json(omitempty)]
    list: Vec<Inner>,
    #[json(default = 7, omitzero)]
    c: i64,
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
struct Odd {
    #[json(case = "ignore")]
    my_name: bool,
    #[json(rename = "a name that is longer than any pattern")]
    long: f64,
    #[json(rename = "<\"")]
    escaped: u32,
    #[json(skip_unmarshal)]
    out: u32,
    #[json(skip_marshal)]
    input: u32,
    #[json(skip)]
    _hidden: u32,
    twice: Option<Option<u32>>,
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
struct Shallow {
    #[json(omitzero)]
    a: u32,
    #[json(embed)]
    inner: Inner,
    #[json(alias = "also")]
    d: Option<u32>,
    #[json(embed)]
    odd: Odd,
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
struct Catching<Rest> {
    #[json(embed)]
    rest: Rest,
    #[json(embed)]
    inner: Inner,
    a: u32,
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
#[json(tag = "t")]
enum Tagged {
    #[json(default)]
    Unit,
    Named {
        a: u32,
        b: String,
        d: Option<u32>,
    },
    Wrapped(Inner),
    Unusual(Odd),
    Mixed {
        b: u32,
        #[json(embed)]
        rest: BTreeMap<String, Value>,
    },
}

/// Structs on both sides of the number of fields that one word can track.
macro_rules! wide {
    ([$($all:ident)*]) => {};
    ([$($all:ident)*] $name:ident $tagged:ident $last:ident $($more:tt)*) => {
        #[derive(Debug, JsonMarshal, JsonUnmarshal)]
        struct $name { $($all: u32,)* $last: u32, b: String }

        #[derive(Debug, JsonMarshal, JsonUnmarshal)]
        #[json(tag = "t")]
        enum $tagged {
            #[json(default)]
            Unit,
            Named { $($all: u32,)* $last: u32, b: String },
            Wrapped($name),
        }

        wide!([$($all)* $last] $($more)*);
    };
}

wide!([
    a f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 f13 f14 f15 f16 f17 f18 f19 f20 f21 f22 f23 f24 f25 f26
    f27 f28 f29 f30 f31 f32 f33 f34 f35 f36 f37 f38 f39 f40 f41 f42 f43 f44 f45 f46 f47 f48 f49 f50
    f51 f52 f53
] W56 T56 f54 W57 T57 f55 W58 T58 f56 W59 T59 f57 W60 T60 f58 W61 T61 f59 W62 T62 c);

/// Names, each with values that fit it, and with values that some field of that name refuses.
const MEMBERS: &[(&str, &[&str])] = &[
    ("a", &["1", "0", "null"]),
    ("b", &[r#""x""#, r#""\"t\":\"Unit\"\\""#, r#""{[""#, "3"]),
    ("c", &["5", "7", "null"]),
    ("d", &["2", "null"]),
    ("also", &["4"]),
    (r"\u0061", &["9"]),
    ("A", &["8"]),
    ("list", &["[]", r#"[{"c":1,"t":"Unit"},{"list":[{}]}]"#]),
    ("my_name", &["true"]),
    ("MY-NAME", &["true"]),
    ("a name that is longer than any pattern", &["1.5"]),
    (r#"<\""#, &["6"]),
    ("out", &["1", "[]"]),
    ("input", &["1"]),
    ("_hidden", &["1"]),
    ("", &["1"]),
    ("twice", &["null", "1"]),
    ("f53", &["1"]),
    ("f56", &["1"]),
    ("f59", &["1"]),
    ("other", &[r#"{"t":"Named"}"#, "[[[[[[1]]]]]]", r#""é""#]),
];
const TAGS: &[&str] = &["Unit", "Named", "Wrapped", "Unusual", "Mixed", "None"];
const MISFITS: &[&str] = &["-1", "true", "{}", r#"[{"c":""}]"#, "tru", "]", "\"", ""];

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())]
}

fn object(random: &mut Random) -> String {
    let mut members = Vec::new();
    for _ in 0..random.below(7) {
        let (name, values) = pick(random, MEMBERS);
        let values = if random.below(12) == 0 {
            MISFITS
        } else {
            values
        };
        members.push((name, pick(random, values).to_owned()));
    }
    for _ in 0..pick(random, &[0, 1, 1, 1, 1, 2]) {
        let name = pick(random, &["t", "t", "t", "t", "t", r"\u0074", "T"]);
        let anywhere = random.below(members.len() + 1);
        let place = pick(random, &[0, anywhere, members.len()]);
        members.insert(place, (name, format!("\"{}\"", pick(random, TAGS))));
    }
    let (gap, colon) = pick(random, &[("", ":"), ("\n  ", ": ")]);
    let members = members.iter().map(|(name, value)| {
        let colon = if random.below(16) == 0 { " : " } else { colon };
        format!("{gap}\"{name}\"{colon}{value}")
    });
    // The padding lets whole blocks be loaded anywhere in the object.
    let members = members.collect::<Vec<_>>().join(",");
    format!(
        "{{{members}{gap}}}{}",
        " ".repeat(pick(random, &[0, 64, 64]))
    )
}

fn holds<T: JsonMarshal + JsonUnmarshalOwned + Debug>(rounds: usize) {
    let mut random = Random(1);
    let options = [
        Options::new(),
        Options::new(),
        Options::new().allow_duplicate_names(true),
        Options::new().reject_unknown_members(true),
        Options::new().match_case_insensitive_names(true),
    ];
    let mut values = Vec::new();
    for options in options.iter().cycle().take(rounds) {
        let input = object(&mut random);
        let fresh = outcome::<T>(options, &input);
        let mut zero = read::<T>("{}");
        let merged = options.unmarshal_into(&input, &mut zero).map(|()| zero);
        assert_eq!(
            format!("{:?}", fresh.as_ref().map_err(position)),
            format!("{:?}", merged.as_ref().map_err(position)),
            "{input}"
        );
        values.extend(fresh.ok().filter(|value| json_core::marshal(value).is_ok()));
    }
    assert!(values.len() > rounds / 8);
    values.chunks(2).for_each(|few| written_alike(&few));
    written_alike(&values);
    written_alike(&Vec::from_iter((0..5).map(|_| read::<T>("{}"))));
}

#[track_caller]
fn written_alike<T: JsonMarshal>(value: &T) {
    let indented = Options::new().indent(" ").marshal(value).unwrap();
    assert_eq!(write(value), json_core::reformat(&indented).unwrap());
}

#[test]
fn flat_structs() {
    holds::<Inner>(600);
    holds::<Odd>(600);
}

#[test]
fn shallow_embeds() {
    holds::<Shallow>(1500);
    holds::<Catching<BTreeMap<String, Value>>>(600);
    holds::<Catching<RawValue>>(600);
    holds::<Catching<Odd>>(600);
}

#[test]
fn glimpsed_tags() {
    holds::<Tagged>(6000);
}

#[test]
fn around_one_word_of_fields() {
    macro_rules! each {
        ($($type:ty)*) => { $(holds::<$type>(150);)* };
    }
    each!(W56 W57 W58 W59 W60 W61 W62 T56 T57 T58 T59 T60 T61 T62);
}

#[test]
fn errors_in_deep_arrays_of_structs() {
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    struct Node {
        text: String,
        x: f64,
        next: Vec<Node>,
    }
    let node = |x, next| Node {
        text: "padding".repeat(200),
        x,
        next,
    };
    for depth in [1, 15, 16, 17, 33] {
        let nest = |x| {
            (0..depth).fold(node(x, vec![]), |inner, _| {
                node(0.0, vec![node(1.0, vec![]), inner])
            })
        };
        let pointer = "/next/1".repeat(depth) + "/x";
        written_alike(&nest(2.5));
        let input = write(&nest(2.5)).replace("2.5", "true");
        super::fails_at::<Node>(&input, &pointer, "true");
        let streamed = json_core::marshal_write(Vec::new(), &nest(f64::NAN)).unwrap_err();
        let whole = json_core::marshal(&nest(f64::NAN)).unwrap_err();
        assert_eq!(streamed.pointer().as_str(), pointer);
        assert_eq!(whole.pointer().as_str(), pointer);
        assert_eq!(streamed.offset(), whole.offset());
    }
}
