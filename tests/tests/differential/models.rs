//! Types that cross the derive's features, and the templates of their valid inputs.

use std::collections::BTreeMap;

use json_core::{JsonMarshal, JsonUnmarshal, Map, RawValue, Value};

macro_rules! derived {
    ($($item:item)*) => { $(#[derive(Debug, JsonMarshal, JsonUnmarshal)] $item)* };
}

derived! {
    pub struct Leaf {
        pub x: u32,
        pub y: Option<String>,
    }

    /// Nothing here needs more than the plainest path.
    pub struct Plain {
        a: u32,
        b: String,
        signed: i64,
        float: f64,
        flag: bool,
        leaf: Leaf,
        leaves: Vec<Leaf>,
        next: Option<Box<Plain>>,
        pair: Pair,
        by_name: BTreeMap<String, Leaf>,
    }

    pub struct Newtype<T>(T);

    pub struct Id(u64);

    pub struct Pair(u32, Option<Leaf>);

    pub struct Omitting {
        #[json(omitzero)]
        first: u32,
        #[json(omitempty)]
        b: String,
        #[json(omitempty)]
        list: Vec<Omitting>,
        #[json(default = 7, omitzero)]
        c: i64,
        #[json(omitzero)]
        leaf: Leaf,
        #[json(omitempty)]
        sparse: Sparse,
        #[json(format = "emitnull")]
        nullable: Vec<bool>,
    }

    #[json(omitzero)]
    pub struct Sparse {
        flag: bool,
        float: f64,
        maybe: Option<Leaf>,
        twice: Option<Option<u32>>,
    }

    pub struct Odd {
        #[json(case = "ignore")]
        my_name: bool,
        #[json(case = "strict", alias = "also")]
        exact: Option<u32>,
        #[json(rename = "a name that is longer than any pattern, and longer than a block of bytes")]
        long: f64,
        #[json(rename = "<\"é\n")]
        escaped: u32,
        #[json(skip_unmarshal)]
        out: u32,
        #[json(skip_marshal)]
        input: u32,
        #[json(skip)]
        #[allow(dead_code, reason = "only `Debug` reads it")]
        hidden: String,
        #[json(string)]
        quoted: u64,
        twice: Option<Option<String>>,
    }

    #[json(required, reject_unknown, validate = Demanding::check)]
    pub struct Demanding {
        id: u32,
        label: String,
        note: Option<String>,
        #[json(default = "none".to_owned())]
        unit: String,
        letter: char,
    }

    pub struct Shallow {
        a: u32,
        #[json(embed)]
        omitting: Omitting,
        d: Option<u32>,
        #[json(embed)]
        odd: Odd,
    }

    /// All that it embeds is plain structs, so it is read and written as one.
    pub struct Flattened<Rest> {
        #[json(embed)]
        inner: Inner<Rest>,
        #[json(required)]
        id: u32,
        #[json(embed)]
        omitting: Omitting,
        #[json(skip)]
        #[allow(dead_code, reason = "only `Debug` reads it")]
        hidden: u8,
    }

    pub struct Prefixed<Rest> {
        #[json(embed, prefix = "é_")]
        leaf: Leaf,
        #[json(embed, prefix = "a_prefix_that_fills_a_pattern_")]
        rest: Rest,
        #[json(embed)]
        others: Map,
    }

    pub struct Nearby {
        #[json(required, case = "ignore")]
        id: u32,
        #[json(embed, prefix = "to_")]
        leaf: Leaf,
    }

    pub struct Inner<Rest> {
        #[json(embed)]
        leaf: Leaf,
        #[json(required)]
        label: String,
        #[json(embed)]
        rest: Rest,
        #[json(skip_unmarshal)]
        out: u32,
    }

    pub struct Middle {
        /// `Nested` shadows it.
        a: String,
        middle: u32,
        #[json(embed)]
        demanding: Option<Box<Demanding>>,
        #[json(embed)]
        sparse: Sparse,
    }

    pub struct Nested {
        #[json(embed)]
        leaf: Option<Leaf>,
        a: u32,
        #[json(embed)]
        middle: Box<Middle>,
    }

    pub struct Catching<Rest> {
        #[json(embed)]
        rest: Rest,
        #[json(embed)]
        leaf: Leaf,
        #[json(case = "ignore", omitzero)]
        a: u32,
    }

    pub struct Gateway {
        #[json(required)]
        a: u32,
        b: String,
        #[json(embed)]
        rest: Map<RawValue>,
    }

    pub enum Name {
        Unit,
        #[json(rename = "a name that is longer than any pattern", alias = "Named")]
        Long,
        #[json(rename = "<\"")]
        Escaped,
    }

    #[json(case = "ignore")]
    pub enum OpenName {
        #[json(default)]
        Unit,
        Named,
        #[json(other)]
        Other(String),
    }

    pub enum External {
        #[json(default)]
        Unit,
        #[json(alias = "New")]
        Newtype(Leaf),
        Tuple(u32, String),
        Named { a: u32, #[json(omitzero)] next: Option<Box<External>> },
        #[json(other)]
        Other(RawValue),
    }

    pub enum Target {
        File(String),
        Socket { port: u32 },
    }

    #[json(tag = "t")]
    pub enum Internal {
        #[json(default)]
        Unit,
        Named { a: u32, #[json(omitempty)] b: String, next: Option<Box<Internal>> },
        Newtype(Omitting),
        #[json(alias = "Strange")]
        Boxed(Box<Odd>),
        Catching { b: u32, #[json(embed)] rest: BTreeMap<String, Value> },
        Enum(Adjacent),
        #[json(rename = 7)]
        Seven { #[json(required)] a: u32 },
        #[json(other)]
        Other(RawValue),
    }

    /// It has no variant to fall back on.
    #[json(tag = "t", required, reject_unknown)]
    pub enum Closed {
        Unit,
        Named { a: u32, b: Option<String> },
        Newtype(Leaf),
    }

    #[json(tag = "k", content = "v")]
    pub enum Adjacent {
        Unit,
        Newtype(Leaf),
        Tuple(u32, Vec<Adjacent>),
        Named { a: u32, b: String },
        #[json(other)]
        Other,
    }

    #[json(untagged)]
    pub enum Scalar {
        Nothing,
        Flag(bool),
        Small(u32),
        Float(f64),
        Name(Name),
        Text(String),
    }

    /// Each variant is one value.
    #[json(untagged)]
    pub enum Choice {
        Small(u32),
        Flag(bool),
        Whole(i64),
        Float(f64),
        Text(String),
        List(Vec<OtherChoice>),
    }

    #[json(untagged)]
    pub enum OtherChoice {
        Text(String),
        Small(i32),
        Large(u64),
        Name(Name),
        Flag(bool),
    }

    #[json(untagged)]
    pub enum Untagged {
        Number(u32),
        Tuple(String, Box<Untagged>),
        List(Vec<Untagged>),
        Left { next: Box<Untagged>, left: u32 },
        Right { next: Box<Untagged>, right: Option<String> },
        Newtype(Leaf),
        Tagged(Closed),
        Map(BTreeMap<String, Scalar>),
    }

    pub struct Enums {
        name: Option<Name>,
        #[json(omitzero)]
        open: OpenName,
        external: External,
        #[json(omitzero)]
        internal: Internal,
        adjacent: Option<Adjacent>,
        untagged: Option<Untagged>,
    }

    pub struct EmbeddedEnums<Rest> {
        id: u32,
        #[json(embed)]
        closed: Box<Closed>,
        #[json(embed)]
        adjacent: Option<Adjacent>,
        #[json(embed)]
        target: Option<Target>,
        #[json(embed)]
        rest: Rest,
    }

    #[json(tag = "t")]
    #[allow(clippy::large_enum_variant, reason = "a box would take another path")]
    pub enum WideVariant {
        Narrower(Wide63),
        Word(Wide64),
        Wider(Wide131),
    }

    pub struct WideEmbed {
        #[json(embed)]
        leaf: Leaf,
        #[json(embed)]
        wide: Wide63,
    }
}

impl Demanding {
    fn check(&self) -> Result<(), &'static str> {
        (self.label != "7").then_some(()).ok_or("not a label")
    }
}

pub const TEMPLATES: &str = r#"{
    "Leaf": {"x": "$uint", "y?": ["|", null, "$text"]},
    "Plain": {
        "a?": "$uint", "b?": "$text", "signed?": "$int", "float?": "$float", "flag?": "$bool",
        "leaf?": "$Leaf", "leaves?": ["*", "$Leaf"], "next?": ["|", null, "$Plain"],
        "pair?": ["$uint", ["|", null, "$Leaf"]], "by_name?": {"k?": "$Leaf", "l?": "$Leaf"}
    },
    "Omitting": {
        "first?": "$uint", "b?": "$text", "list?": ["*", "$Omitting"], "c?": "$int",
        "leaf?": "$Leaf", "sparse?": "$Sparse", "nullable?": ["|", null, ["*", "$bool"]]
    },
    "Sparse": {"flag?": "$bool", "float?": "$float", "maybe?": "$Leaf", "twice?": ["|", null, "$uint"]},
    "Odd": {
        "...?": ["|", {"my_name": "$bool"}, {"MY-NAME": "$bool"}],
        "...?": ["|", {"exact": "$uint"}, {"also": "$uint"}],
        "a name that is longer than any pattern, and longer than a block of bytes?": "$float",
        "<\"é\n?": "$uint", "out?": "$any", "input?": "$uint", "quoted?": ["|", "0", "12"],
        "twice?": ["|", null, "$text"]
    },
    "Demanding": {"id": "$uint", "label": "$text", "note?": "$text", "unit?": "$text", "letter": "é"},
    "Shallow": {"a?": "$uint", "...": "$Omitting", "d?": "$uint", "...": "$Odd"},
    "Nested": {"...?": "$Leaf", "a?": "$uint", "middle?": "$uint", "...?": "$Demanding", "...": "$Sparse"},
    "Catching": {"...": "$Leaf", "a?": "$uint", "...": "$unknown"},
    "Flattened": {"...": "$Leaf", "label": "$text", "out?": "$any", "id": "$uint", "...": "$Omitting"},
    "Choice": ["|", "$uint", "$bool", "$int", "$float", "$text", -0, 4294967296, 999999999999999999,
        18446744073709551615, ["*", ["|", "$text", "$uint", "$bool", -0, -1, 2147483648]]],
    "Gateway": {"z?": "$any", "a": "$uint", "b?": "$text", "...": "$unknown"},
    "Name": ["|", "Unit", "Named", "a name that is longer than any pattern", "<\""],
    "OpenName": ["|", "Unit", "NAMED", "$text"],
    "External": ["|", "Unit", {"Newtype": "$Leaf"}, {"New": "$Leaf"}, {"Tuple": ["$uint", "$text"]},
        {"Named": {"a?": "$uint", "next?": "$External"}}, {"Novel": "$any"}, "Novel"],
    "Target": ["|", {"File": "$text"}, {"Socket": {"port?": "$uint"}}],
    "Internal": ["|", {"t?": "Unit"},
        {"t": "Named", "a?": "$uint", "b?": "$text", "next?": "$Internal"},
        {"a?": "$uint", "next?": "$Internal", "b?": "$text", "t": "Named"},
        {"t": "Newtype", "...": "$Omitting"}, {"...": "$Odd", "t": ["|", "Boxed", "Strange"]},
        {"b?": "$uint", "t": "Catching", "...": "$unknown"}, {"t": "Enum", "...": "$Adjacent"},
        {"t": 7, "a": "$uint"}, {"...": "$unknown", "t": "Novel"}],
    "Closed": ["|", {"t": "Unit"}, {"t": "Named", "a": "$uint", "b?": "$text"},
        {"t": "Newtype", "...": "$Leaf"}, {"...": "$Leaf", "t": "Newtype"}],
    "Adjacent": ["|", {"k": "Unit"}, {"k": "Newtype", "v": "$Leaf"}, {"v": "$Leaf", "k": "Newtype"},
        {"k": "Tuple", "v": ["$uint", ["*", "$Adjacent"]]},
        {"k": "Named", "v": {"a?": "$uint", "b?": "$text"}}, {"k": "Novel", "v?": "$any"}],
    "Scalar": ["|", null, "$bool", "$int", "$float", "$Name", "$text"],
    "Untagged": ["|", "$uint", ["$text", "$Untagged"], ["*", "$Untagged"],
        {"next": "$Untagged", "left": "$uint"}, {"next": "$Untagged", "right?": "$text"},
        "$Leaf", "$Closed", {"k?": "$Scalar", "l?": "$Scalar"}],
    "Enums": {
        "name?": "$Name", "open?": "$OpenName", "external?": "$External", "internal?": "$Internal",
        "adjacent?": "$Adjacent", "untagged?": "$Untagged"
    },
    "EmbeddedEnums": {"id?": "$uint", "...": "$Closed", "...?": "$Adjacent", "...?": "$Target"},
    "Wide63": {"...": "$fours15", "e?": "$uint", "f?": "$text", "last": "$uint"},
    "Wide64": {"...": "$fours16"},
    "Wide65": {"...": "$fours16", "last": "$uint"},
    "Wide128": {"...": "$fours32"},
    "Wide131": {"...": "$fours32", "e?": "$uint", "f?": "$text", "last": "$uint"},
    "WideVariant": ["|", {"t": "Narrower", "...": "$Wide63"}, {"...": "$Wide64", "t": "Word"},
        {"t": "Wider", "...": "$Wide131"}]
}"#;

/// Structs on each side of the numbers of fields that one word and two words can track. Each has
/// the fields of the one before it, some more fours of fields, and a few of its own.
macro_rules! wide {
    ([$($fours:ident)*]) => {};
    ([$($fours:ident)*] $name:ident [$($more:ident)*] $own:tt $($rest:tt)*) => {
        wide!(@declare $name [$($fours)* $($more)*] $own);
        wide!([$($fours)* $($more)*] $($rest)*);
    };
    (@declare $name:ident [$($a:ident $b:ident $c:ident $d:ident)*] { $($own:tt)* }) => {
        #[derive(Debug, JsonMarshal, JsonUnmarshal)]
        pub struct $name {
            $($a: u32, #[json(omitzero)] $b: Option<String>, $c: Option<bool>, #[json(default = 7)] $d: i64,)*
            $($own)*
        }
    };
}

wide! {
    []
    Wide63 [
        a0 b0 c0 d0 a1 b1 c1 d1 a2 b2 c2 d2 a3 b3 c3 d3 a4 b4 c4 d4 a5 b5 c5 d5 a6 b6 c6 d6 a7 b7 c7 d7
        a8 b8 c8 d8 a9 b9 c9 d9 a10 b10 c10 d10 a11 b11 c11 d11 a12 b12 c12 d12 a13 b13 c13 d13
        a14 b14 c14 d14
    ] { e: u32, f: String, #[json(required)] last: u32 }
    Wide64 [a15 b15 c15 d15] {}
    Wide65 [] { #[json(required)] last: u32 }
    Wide128 [
        a16 b16 c16 d16 a17 b17 c17 d17 a18 b18 c18 d18 a19 b19 c19 d19 a20 b20 c20 d20 a21 b21 c21 d21
        a22 b22 c22 d22 a23 b23 c23 d23 a24 b24 c24 d24 a25 b25 c25 d25 a26 b26 c26 d26 a27 b27 c27 d27
        a28 b28 c28 d28 a29 b29 c29 d29 a30 b30 c30 d30 a31 b31 c31 d31
    ] {}
    Wide131 [] { e: u32, f: String, #[json(required)] last: u32 }
}

/// The templates of so many fours of fields.
pub fn wide_templates() -> String {
    let four = |n| format!(r#""a{n}?":"$uint","b{n}?":"$text","c{n}?":"$bool","d{n}?":"$int""#);
    let templates = [15, 16, 32].map(|count| {
        let members = Vec::from_iter((0..count).map(four)).join(",");
        format!(r#""fours{count}":{{{members}}}"#)
    });
    format!("{{{}}}", templates.join(","))
}
