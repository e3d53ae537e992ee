//! A variant that fits exactly beats one that ignores a member or invents a zero.

use std::collections::BTreeMap;
use std::fmt::Debug;

use json_core::{
    Decoder, JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned, Map, Options, Result, Value, json,
};
use tests::Random;

use crate::compare::{read_alike, value_of};

macro_rules! derived {
    ($($item:item)*) => { $(#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)] $item)* };
}

derived! {
    struct Plain { x: u8 }

    #[json(untagged)]
    enum Numbers {
        Ints(Vec<i64>),
        Sparse(Vec<Option<i64>>),
    }

    #[json(untagged)]
    enum Or<T> {
        Typed(T),
        Any(Value),
    }

    /// Each field may be left out, or written as `null`, by its own attributes.
    struct Excused {
        key: u8,
        #[json(omitzero)]
        zero: i64,
        #[json(omitzero)]
        plain: Plain,
        #[json(omitempty)]
        empty: String,
        #[json(format = "emitnull")]
        list: Vec<i64>,
        #[json(format = "emitnull")]
        map: BTreeMap<String, u8>,
        #[json(skip_marshal)]
        input: u8,
        #[json(default = 1, omitzero)]
        preset: u8,
        #[json(omitzero)]
        maybe: Option<u8>,
    }
}

/// Whether `T` is chosen over a `Value`. Alone, it must accept `input` either way.
#[track_caller]
fn wins<T: JsonUnmarshalOwned + Debug>(options: &Options, input: &str) -> bool {
    read_alike::<T>(options, input).expect(input);
    matches!(read_alike::<Or<T>>(options, input).unwrap(), Or::Typed(_))
}

#[track_caller]
fn assert_only_exact_wins<T: JsonUnmarshalOwned + Debug>(exact: &str, lacking: &str) {
    assert!(wins::<T>(&Options::new(), exact), "{exact}");
    assert!(!wins::<T>(&Options::new(), lacking), "{lacking}");
}

#[test]
fn null_goes_to_the_variant_that_holds_it() {
    assert_eq!(
        value_of::<Numbers>("[1,null]"),
        Numbers::Sparse(vec![Some(1), None])
    );
    assert_eq!(value_of::<Numbers>("[1,0]"), Numbers::Ints(vec![1, 0]));

    let mut merged = Numbers::Ints(vec![5]);
    json_core::unmarshal_into("[null]", &mut merged).unwrap();
    assert_eq!(merged, Numbers::Sparse(vec![None]));
}

#[test]
fn a_variant_that_ignores_no_member_comes_first() {
    derived! {
        #[json(untagged)]
        enum Reply {
            Ok { #[json(omitempty)] items: Vec<u8> },
            Err { error: String },
        }
        struct Lax { #[json(omitzero)] y: u8 }
        #[json(untagged)]
        enum Nested { Lax { inner: Lax }, Plain { inner: Plain } }
        struct Envelope { #[json(embed)] reply: Reply, #[json(embed)] rest: Map }
    }
    let failure = || Reply::Err { error: "x".into() };
    assert_eq!(value_of::<Reply>(r#"{"error":"x"}"#), failure());
    let empty = Reply::Ok { items: vec![] };
    assert_eq!(value_of::<Reply>("{}"), empty);
    // If all ignore one, the first still wins.
    assert_eq!(value_of::<Reply>(r#"{"error":"x","z":1}"#), empty);
    let inner = Plain { x: 1 };
    assert_eq!(
        value_of::<Nested>(r#"{"inner":{"x":1}}"#),
        Nested::Plain { inner }
    );
    assert_only_exact_wins::<Vec<Plain>>(r#"[{"x":0}]"#, r#"[{"x":0,"z":1}]"#);
    // An embedded variant leaves members to others, and the one that leaves fewest wins.
    let envelope = value_of::<Envelope>(r#"{"error":"x","z":1}"#);
    assert_eq!((envelope.reply, envelope.rest.len()), (failure(), 1));
}

#[test]
fn an_invented_zero_counts_at_any_depth() {
    derived! {
        struct Outer { plain: Plain }
        struct Embedding { #[json(embed)] plain: Plain }
        #[json(tag = "t")]
        enum Internal { A { x: u8 } }
        #[json(tag = "t", content = "c")]
        enum Adjacent { A(u8) }
    }
    assert_only_exact_wins::<Vec<Plain>>(r#"[{"x":0}]"#, "[{}]");
    assert_only_exact_wins::<Vec<Plain>>(r#"[{"x":0}]"#, r#"[{"x":1},{"x":null}]"#);
    assert_only_exact_wins::<Vec<Plain>>("[]", "[null]");
    assert_only_exact_wins::<Outer>(r#"{"plain":{"x":0}}"#, r#"{"plain":{}}"#);
    assert_only_exact_wins::<Vec<Embedding>>(r#"[{"x":0}]"#, "[{}]");
    assert_only_exact_wins::<Map<String>>(r#"{"k":""}"#, r#"{"k":null}"#);
    assert_only_exact_wins::<Vec<(u8, bool)>>("[[0,false]]", "[[0,null]]");
    assert_only_exact_wins::<Vec<Option<Box<[f64; 1]>>>>("[null,[0]]", "[[null]]");
    assert_only_exact_wins::<Vec<Internal>>(r#"[{"x":0,"t":"A"}]"#, r#"[{"t":"A"}]"#);
    assert_only_exact_wins::<Vec<Adjacent>>(r#"[{"t":"A","c":0}]"#, r#"[{"t":"A"}]"#);
}

#[test]
fn an_invented_zero_counts_inside_a_hand_written_impl() {
    #[derive(Debug)]
    struct ByHand;

    impl JsonUnmarshal<'_> for ByHand {
        fn unmarshal_json(dec: &mut Decoder<'_>) -> Result<Self> {
            dec.unmarshal::<Vec<Plain>>().map(|_| Self)
        }
    }
    assert_only_exact_wins::<ByHand>(r#"[{"x":0}]"#, "[{}]");
}

derived! {
    #[json(untagged)]
    enum Inexact {
        Text(String),
        Ints(Vec<i64>),
        Floats(Vec<f64>),
    }
}

#[test]
fn with_no_exact_fit_the_first_that_fits_wins() {
    assert_eq!(value_of::<Inexact>("[1,null]"), Inexact::Ints(vec![1, 0]));
    assert_eq!(
        value_of::<Inexact>("[null,0.5]"),
        Inexact::Floats(vec![0.0, 0.5])
    );
}

#[test]
fn only_the_chosen_inner_variant_counts_for_the_outer_enum() {
    assert!(wins::<Vec<Numbers>>(&Options::new(), "[[1,null]]"));
    assert_only_exact_wins::<Vec<Inexact>>("[[1],[0.5]]", "[[1,null],[1]]");
    let (_, after) = value_of::<(Plain, Or<Vec<u16>>)>("[{},[1]]");
    assert_eq!(after, Or::Typed(vec![1]));
}

#[test]
fn what_the_attributes_leave_out_is_not_invented() {
    derived! {
        struct Optional { maybe: Option<u8>, #[json(default)] preset: u8, #[json(skip)] own: u8 }
    }
    assert!(wins::<Vec<Optional>>(
        &Options::new(),
        r#"[{},{"maybe":null}]"#
    ));
    assert_only_exact_wins::<Vec<Excused>>(
        r#"[{"key":1,"list":null,"map":null}]"#,
        r#"[{"list":null,"map":null}]"#,
    );
}

#[test]
fn what_the_options_leave_out_is_not_invented() {
    let omitting = Options::new().omit_zero_struct_fields(true);
    let null_lists = Options::new().format_nil_slice_as_null(true);
    let null_maps = Options::new().format_nil_map_as_null(true);
    for (options, expected) in [
        (Options::new(), [false, false, false]),
        (omitting, [true, false, false]),
        (null_lists, [false, true, false]),
        (null_maps, [false, false, true]),
    ] {
        let won = [
            wins::<Vec<Plain>>(&options, "[{}]"),
            wins::<Vec<Vec<i64>>>(&options, "[null]"),
            wins::<Vec<Map<u8>>>(&options, "[null]"),
        ];
        assert_eq!(won, expected, "{options:?}");
        assert!(!wins::<Vec<i64>>(&options, "[null]"), "{options:?}");
    }
}

#[test]
fn two_names_for_one_field_rule_out_only_that_variant() {
    derived! {
        #[json(untagged)]
        enum U {
            S { x: u8, #[json(case = "ignore")] y: u8 },
            M(Map<u8>),
            L(Vec<U>),
        }
    }
    let mut input = String::from(r#"{"y":0,"Y":1}"#);
    let mut expected = U::M(input.parse().unwrap());
    for _ in 0..5 {
        assert_eq!(value_of::<U>(&input), expected);
        (input, expected) = (format!("[{input}]"), U::L(vec![expected]));
    }
}

fn reads_back<T>(options: &Options, make: fn(&mut Random) -> T)
where
    T: JsonMarshal + JsonUnmarshalOwned + Debug + PartialEq,
{
    for seed in 0..200 {
        let value = make(&mut Random(seed));
        let text = options.marshal(&value).unwrap();
        let read = read_alike::<T>(options, &text).expect(&text);
        assert_eq!(read, value, "seed {seed}, {options:?}: {text}");
    }
}

/// From `least` to two more of what `make` gives.
fn some<T>(random: &mut Random, least: usize, make: fn(&mut Random) -> T) -> Vec<T> {
    Vec::from_iter((0..least + random.below(3)).map(|_| make(random)))
}

fn bit(random: &mut Random) -> u8 {
    random.pick(&[0, 1])
}

fn small_map(random: &mut Random) -> BTreeMap<String, u8> {
    BTreeMap::from_iter((0..bit(random)).map(|value| ("k".into(), value)))
}

#[test]
fn variants_that_differ_only_in_nulls_and_names_read_back() {
    derived! {
        struct Other { z: u8 }

        #[json(untagged)]
        enum Close {
            Ints(Vec<i64>),
            Sparse(Vec<Option<i64>>),
            Plains(Vec<Plain>),
            Others(Vec<Other>),
            Named { inner: Vec<Close> },
            Any(Value),
        }
    }
    fn make(random: &mut Random) -> Close {
        match random.below(6) {
            0 => Close::Ints(some(random, 0, |random| bit(random).into())),
            1 => {
                let mut items = some(random, 0, |random| Some(bit(random).into()));
                items.insert(random.below(items.len() + 1), None);
                Close::Sparse(items)
            }
            2 => Close::Plains(some(random, 1, |random| Plain { x: bit(random) })),
            3 => Close::Others(some(random, 1, |random| Other { z: bit(random) })),
            4 => Close::Named {
                inner: some(random, 0, make),
            },
            _ => Close::Any(json!([{"x": 1}, random.pick(&[None, Some([1])]), {}])),
        }
    }
    reads_back(&Options::new(), make);
    reads_back(&Options::new().indent(" "), make);
}

#[test]
fn variants_that_leave_members_out_read_back() {
    derived! {
        struct Unmarked {
            key: String,
            plain: Plain,
            lists: Vec<Vec<i64>>,
            map: BTreeMap<String, u8>,
        }

        /// The kind of `key`, which is never zero, tells the variants apart.
        #[json(untagged)]
        enum Keyed {
            Excused(Vec<Excused>),
            Unmarked(Vec<Unmarked>),
            Any(Value),
        }
    }
    fn list(random: &mut Random) -> Vec<i64> {
        some(random, 0, |random| bit(random).into())
    }
    fn make(random: &mut Random) -> Keyed {
        match random.below(5) {
            0 | 1 => Keyed::Excused(some(random, 1, |random| Excused {
                key: 1,
                zero: bit(random).into(),
                plain: Plain { x: bit(random) },
                empty: random.pick(&["", "x"]).into(),
                list: list(random),
                map: small_map(random),
                input: 0,
                preset: bit(random),
                maybe: random.pick(&[None, Some(0)]),
            })),
            2 | 3 => Keyed::Unmarked(some(random, 1, |random| Unmarked {
                key: "k".into(),
                plain: Plain { x: bit(random) },
                lists: some(random, 0, list),
                map: small_map(random),
            })),
            _ => Keyed::Any(json!([{"key": true}])),
        }
    }
    for bits in 0..8 {
        let options = Options::new()
            .omit_zero_struct_fields(bits & 1 != 0)
            .format_nil_slice_as_null(bits & 2 != 0)
            .format_nil_map_as_null(bits & 4 != 0);
        reads_back(&options, make);
    }
}
