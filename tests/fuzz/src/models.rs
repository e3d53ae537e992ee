//! Types that between them take every path through the table drivers. Their names are short, so
//! that a fuzzer finds them, and their fields own memory, so that a sanitizer sees a mistake.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::num::NonZeroU8;
use std::rc::Rc;

use json_core::{JsonMarshal, JsonUnmarshal, Map, RawValue, Value};

/// Valid input for each root type, in the order of `typed::CHECKS`. A NUL parts values to merge.
pub const EXAMPLES: [&[&str]; 8] = [
    &[
        r#"{"a":-1,"b":1.5e3,"c":"x\u00e9<","d":"AQID","e":[1,2],"f":["s",true],"g":{"1":["t"]},"h":null,"i":"7","j":"v","K":0.1,"l":["y"],"m":["p",3],"n":"0aff","o":5,"p":[1,"z"],"q":"r","u":[{}]}"#,
        "{\"g\":{\"1\":[\"a\"]},\"h\":\"s\",\"m\":[\"a\",1]}\0{\"g\":{\"2\":null},\"j\":null,\"m\":[\"b\",2]}\0null",
    ],
    &[
        r#"{"a":"1","x":"2","y":3,"v":"4","w":"5","r":6,"other":[1,{"k":2}]}"#,
        "{}\0{\"y\":2,\"x\":\"s\",\"w\":\"t\"}\0{\"v\":\"u\",\"r\":1,\"z\":0}\0null",
        "{\"w\":\"a\"}\0{\"r\":1,\"v\":\"bad\"}",
    ],
    &[
        r#"[{"t":"A","x":"1","y":2},{"y":1,"s":"2","t":"B","E":{"s":"3"}},{"t":"C"},{"t":"?","k": [1]}]"#,
        r#"[{"n":{"n":{"t":"C","padding":"0123456789012345678901234567890123456789012345678901234567890123"},"t":"D"},"t":"D"}]"#,
    ],
    &[
        r#"{"t":"B","s":"1","k":"P","c":["a",2],"E":{"s":"e"},"z":1}"#,
        "{\"t\":\"A\"}\0{\"y\":2,\"x\":\"s\"}\0{\"c\":\"n\",\"k\":\"N\"}\0{\"t\":\"D\",\"n\":{\"t\":\"C\"},\"k\":7}",
    ],
    &[
        r#"[1,"s",[2,["t"]],{"p":"a","q":[3]},{"x":"1","y":2},{"k":{"p":1}},null]"#,
        "{\"p\":\"a\",\"q\":1}\0[[[[[\"s\",true]]]]]",
    ],
    &[
        r#"{"a":"U","b":{"N":"s"},"c":{"T":["s",1]},"d":{"E":{"s":"x"}},"e":{"c":["a",1],"k":"P"},"f":{"k":7},"g":"new"}"#,
        "{\"b\":{\"E\":{\"s\":\"x\"}},\"e\":{\"k\":\"N\",\"c\":\"s\"}}\0{\"b\":{\"E\":{}},\"e\":{\"c\":\"t\"},\"f\":{\"k\":\"?\"}}",
    ],
    &[
        r#"{"v":{"a":[1,2.5,"s",{"b":null}]},"r": [1, "\u0041"],"k":1,"l":{"m":2}}"#,
        "{\"v\":{\"a\":{\"b\":1}},\"k\":1}\0{\"v\":{\"a\":{\"c\":2}},\"l\":2}",
    ],
    &[
        r#"{"t":"A","y":2,"x":"s"}"#,
        "{\"t\":\"A\"}\0{\"y\":2,\"x\":\"s\"}\0{\"t\":\"B\",\"E\":{\"s\":\"1\"}}\0{\"s\":\"2\"}\0{\"t\":\"?\"}",
    ],
];

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
pub struct Flat {
    a: i64,
    b: f64,
    #[json(omitzero)]
    c: String,
    d: Vec<u8>,
    e: [u16; 2],
    f: (String, bool),
    g: BTreeMap<i8, Vec<String>>,
    h: Option<Option<String>>,
    #[json(string)]
    i: u128,
    #[json(default = "j".to_owned())]
    j: String,
    #[json(case = "ignore", alias = "kk")]
    k: f32,
    #[json(omitempty)]
    l: BTreeSet<String>,
    m: Pair,
    #[json(format = "hex")]
    n: [u8; 2],
    o: Option<NonZeroU8>,
    #[json(skip_unmarshal)]
    p: String,
    q: Rc<String>,
    #[json(skip)]
    _s: String,
    u: VecDeque<Flat>,
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
pub struct Pair(String, u8);

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
pub struct Point {
    x: String,
    y: u64,
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
#[json(validate = Checked::check)]
pub struct Checked {
    v: String,
    #[json(required)]
    r: u8,
}

impl Checked {
    fn check(&self) -> Result<(), &'static str> {
        if self.v == "bad" {
            Err("it is bad")
        } else {
            Ok(())
        }
    }
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
pub struct Middle {
    w: String,
    /// The parent shadows it.
    a: String,
    #[json(embed)]
    checked: Option<Box<Checked>>,
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
pub struct Embeds {
    a: String,
    #[json(embed)]
    point: Option<Point>,
    #[json(embed)]
    middle: Box<Option<Middle>>,
    #[json(embed)]
    rest: BTreeMap<String, Value>,
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
pub enum External {
    #[json(default)]
    U,
    N(String),
    T(String, u8),
    E {
        s: String,
    },
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
#[json(tag = "t")]
pub enum Internal {
    A {
        #[json(embed)]
        point: Option<Point>,
    },
    B {
        s: String,
        #[json(embed)]
        external: Option<External>,
    },
    #[json(default)]
    C,
    D {
        n: Option<Box<Internal>>,
    },
    #[json(other)]
    Other(RawValue),
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
#[json(tag = "k", content = "c")]
pub enum Adjacent {
    N(String),
    P(String, u8),
    #[json(rename = 7)]
    Seven,
    #[json(other)]
    Other,
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
pub struct EmbeddedEnums {
    #[json(embed)]
    internal: Box<Internal>,
    #[json(embed)]
    adjacent: Option<Adjacent>,
    z: u8,
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
#[json(untagged)]
pub enum Untagged {
    Nothing,
    Number(i32),
    Text(String),
    Pair(Box<Untagged>, Vec<String>),
    List(Vec<Untagged>),
    Named { p: String, q: Box<Untagged> },
    Point(Point),
    Map(BTreeMap<String, Untagged>),
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
pub enum Name {
    #[json(default)]
    Known,
    #[json(other)]
    Other(String),
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
pub struct Enums {
    a: External,
    b: External,
    c: Option<External>,
    d: Box<External>,
    e: Option<Adjacent>,
    f: Option<Adjacent>,
    g: Name,
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
pub struct Dynamic {
    v: Value,
    r: RawValue,
    m: Map<Option<String>>,
    #[json(embed)]
    rest: RawValue,
}
