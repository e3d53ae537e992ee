//! A merge leaves the members that it does not name, in every kind of type, or else it fails.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;
use std::sync::Arc;

use json_core::patch::merge_typed;
use json_core::{
    Decoder, Document, Error, ErrorKind, JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned, Map,
    Options, RawStr, RawValue, Result, Unmarshalers, Value, marshal, unmarshal, unmarshal_into,
};

const OSLO: &str = r#"{"city":"Oslo","zip":"0150"}"#;
const BERGEN: &str = r#"{"city":"Bergen","zip":"0150"}"#;
const MOVE: &str = r#"{"city":"Bergen"}"#;

#[derive(Clone, Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Plain {
    city: String,
    zip: Option<String>,
}

#[derive(Clone, JsonMarshal, JsonUnmarshal)]
#[json(try_from = "Plain", into = "Plain")]
struct Converted(Plain);

impl TryFrom<Plain> for Converted {
    type Error = &'static str;

    fn try_from(plain: Plain) -> Result<Self, &'static str> {
        match plain.city.is_empty() {
            true => Err("no city"),
            false => Ok(Self(plain)),
        }
    }
}

impl From<Converted> for Plain {
    fn from(converted: Converted) -> Self {
        converted.0
    }
}

#[derive(Clone, JsonMarshal, JsonUnmarshal)]
#[json(from = "Plain")]
struct OneWay(Plain);

impl From<Plain> for OneWay {
    fn from(plain: Plain) -> Self {
        Self(plain)
    }
}

#[derive(Clone, JsonMarshal)]
struct ByHand(Plain);

impl<'de> JsonUnmarshal<'de> for ByHand {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
        dec.unmarshal().map(Self)
    }
}

#[derive(Clone, JsonMarshal, JsonUnmarshal)]
struct ByFunction(#[json(unmarshal_with = Decoder::unmarshal)] Plain);

#[derive(Clone, JsonMarshal, JsonUnmarshal)]
#[json(untagged)]
enum Place {
    Name(String),
    Town { city: String },
    Address(Plain),
    Point { lat: i8, lon: i8 },
    Other(Map),
}

#[derive(Clone, JsonMarshal, JsonUnmarshal)]
struct Embedding<T> {
    #[json(omitzero)]
    id: u8,
    #[json(embed, with = "json_core::adapter::Plain")]
    inner: T,
}

/// What a merge patch and `unmarshal_into` each make of `old`, as JSON.
fn merged<T: JsonMarshal + JsonUnmarshalOwned + Clone>(
    old: &T,
    input: &str,
) -> [Result<String>; 2] {
    let (mut patched, mut overlaid) = (old.clone(), old.clone());
    [
        merge_typed(input, &mut patched, &Options::new()).and_then(|()| marshal(&patched)),
        unmarshal_into(input, &mut overlaid).and_then(|()| marshal(&overlaid)),
    ]
}

#[track_caller]
fn gives<T: JsonMarshal + JsonUnmarshalOwned + Clone>(old: &T, input: &str, expected: &str) {
    assert_eq!(merged(old, input).map(Result::unwrap), [expected; 2]);
}

#[track_caller]
fn fails<T: JsonMarshal + JsonUnmarshalOwned + Clone>(old: &T, input: &str, kind: ErrorKind) {
    let kinds = merged(old, input).map(|outcome| outcome.map_err(|error: Error| error.kind()));
    assert_eq!(kinds, [Err(kind), Err(kind)]);
}

fn oslo<T: JsonUnmarshalOwned>() -> T {
    unmarshal(OSLO).unwrap()
}

#[test]
fn a_type_that_can_merge_keeps_the_other_members() {
    gives(&oslo::<Converted>(), MOVE, BERGEN);
    gives(&oslo::<Option<Box<Converted>>>(), MOVE, BERGEN);
    gives(&Place::Address(oslo()), MOVE, BERGEN);
    gives(&Place::Other(oslo()), MOVE, BERGEN);
    gives(&oslo::<Document>(), MOVE, BERGEN);
    gives(&oslo::<Value>(), MOVE, BERGEN);
    fails(&oslo::<Converted>(), r#"{"city":""}"#, ErrorKind::Custom);

    let mut raw: Cow<'_, RawStr> = unmarshal(OSLO).unwrap();
    merge_typed(MOVE, &mut raw, &Options::new()).unwrap();
    assert_eq!(raw.as_str(), BERGEN);
}

#[test]
fn a_type_that_is_read_whole_refuses_an_object() {
    fails(&oslo::<OneWay>(), MOVE, ErrorKind::Unsupported);
    fails(&oslo::<ByHand>(), MOVE, ErrorKind::Unsupported);
    fails(&oslo::<ByFunction>(), MOVE, ErrorKind::Unsupported);
    gives(&None::<OneWay>, OSLO, OSLO);

    let mut raw: &RawStr = unmarshal(OSLO).unwrap();
    assert!(merge_typed(MOVE, &mut raw, &Options::new()).is_err() && raw.as_str() == OSLO);

    let functions = Unmarshalers::new().with(|dec| dec.skip_value().map(|()| oslo::<Plain>()));
    let (options, mut plain) = (Options::new().unmarshalers(functions), oslo::<Plain>());
    let error = options.unmarshal_into(MOVE, &mut plain).unwrap_err();
    assert_eq!((error.kind(), plain), (ErrorKind::Unsupported, oslo()));
}

#[test]
fn a_repeated_name_still_replaces_such_a_type() {
    let options = Options::new().allow_duplicate_names(true);
    let text = format!(r#"{{"a":{OSLO},"a":{BERGEN}}}"#);
    let map: Map<ByHand> = options.unmarshal(&text).unwrap();
    assert_eq!(map["a"].0.city, "Bergen");
}

#[test]
fn an_unknown_member_does_not_clear_an_embed() {
    let unknown = r#"{"colour":"red"}"#;
    gives(&oslo::<Embedding<Converted>>(), unknown, OSLO);
    gives(&oslo::<Embedding<Converted>>(), MOVE, BERGEN);
    let inner = Place::Address(oslo());
    let place = Embedding { id: 0, inner };
    gives(&place, unknown, OSLO);
    gives(&place, MOVE, BERGEN);
    fails(
        &oslo::<Embedding<OneWay>>(),
        unknown,
        ErrorKind::Unsupported,
    );
}

#[test]
fn an_untagged_enum_changes_its_variant_only_for_one_that_the_input_spells_out() {
    let (address, point) = (Place::Address(oslo()), r#"{"lat":60,"lon":5}"#);
    gives(&address, point, point);
    gives(&address, r#""home""#, r#""home""#);
    gives(&address, r#"{"colour":"red"}"#, OSLO);
    gives(&address, "{}", OSLO);
    gives(&Place::Name("home".into()), point, point);
    fails(&address, r#"{"city":1}"#, ErrorKind::WrongKind);

    let [patched, _] = merged(&address, r#"{"city":null,"zip":null,"lat":60,"lon":5}"#);
    assert_eq!(patched.unwrap(), point);
}

#[test]
fn a_patch_points_a_shared_pointer_to_a_changed_clone() {
    #[derive(Clone, JsonMarshal, JsonUnmarshal)]
    struct Shared {
        home: Arc<Plain>,
        work: Option<Rc<Converted>>,
        past: Arc<BTreeMap<String, Rc<Option<Box<Plain>>>>>,
        tags: Rc<HashMap<u8, Vec<BTreeSet<String>>>>,
        rest: Arc<Map>,
    }
    let json = |place: &str, tags: &str| {
        format!(
            r#"{{"home":{place},"work":{place},"past":{{"a":{place}}},"tags":{tags},"rest":{place}}}"#
        )
    };
    let old: Shared = unmarshal(&json(OSLO, r#"{"1":[["x"]],"2":[]}"#)).unwrap();
    let mut new = old.clone();
    merge_typed(&json(MOVE, r#"{"2":null}"#), &mut new, &Options::new()).unwrap();
    assert_eq!(marshal(&new).unwrap(), json(BERGEN, r#"{"1":[["x"]]}"#));
    assert_eq!(*old.home, oslo());

    let mut alone = Arc::new(oslo::<Plain>());
    assert!(merge_typed(r#"{"city":"Bergen","zip":1}"#, &mut alone, &Options::new()).is_err());
    assert_eq!(*alone, oslo());
    merge_typed(MOVE, &mut alone, &Options::new()).unwrap();
    assert_eq!(marshal(&alone).unwrap(), BERGEN);
}

#[test]
fn a_raw_value_keeps_its_spelling_and_its_limit() {
    let old = r#"{ "a": 1e999, "\u0062": {"c": 1.50, "d": [{"e": null}]}, "f": {} }"#;
    let mut raw: RawValue = unmarshal(old).unwrap();
    let patch = r#"{"b":{"c":1234567890123456.79},"f":null,"g":{"h":null}}"#;
    let error = merge_typed(patch, &mut raw, &Options::new().max_value_bytes(70)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
    merge_typed(patch, &mut raw, &Options::new()).unwrap();
    assert_eq!(
        raw.as_str(),
        r#"{ "a": 1e999, "\u0062": {"c": 1234567890123456.79, "d": [{"e": null}]},"g":{} }"#
    );
}

#[cfg(feature = "ecosystem")]
#[test]
fn other_crates_types_merge_or_refuse() {
    use json_core::Serde;

    gives(&oslo::<serde_json::Value>(), MOVE, BERGEN);
    let wrap = |place| format!(r#"{{"Ok":{place}}}"#);
    gives(&Ok::<Plain, u8>(oslo()), &wrap(MOVE), &wrap(BERGEN));
    gives(&Ok::<Plain, u8>(oslo()), r#"{"Err":1}"#, r#"{"Err":1}"#);
    fails(
        &oslo::<Serde<BTreeMap<String, String>>>(),
        MOVE,
        ErrorKind::Unsupported,
    );
    gives(&Serde(vec![1]), "[2]", "[2]");
}
