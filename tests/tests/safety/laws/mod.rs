//! Laws that hold wherever features meet: each family of attributes, in each kind of place, under each call.

mod growth;
mod models;
mod numbers;

use json_core::patch::{diff, merge, merge_typed, update_text};
use json_core::{
    ErrorKind, Options, Pointer, Result, Value, from_value, json, marshal, to_value, unmarshal,
    unmarshal_into, unmarshal_partial,
};
use models::*;
use tests::{Random, unmarshal_both, with_comments};

const CASES: u64 = 60;

fn relaxed() -> Options {
    Options::new()
        .allow_comments(true)
        .allow_trailing_commas(true)
}

fn check<T: Subject>() {
    let cases = std::env::var("JSON_TEST_CASES").map_or(CASES, |cases| cases.parse().unwrap());
    for seed in 0..cases {
        let random = &mut Random(seed);
        let (old, new) = (T::make(random), T::make(random));
        what_is_written_reads_back(&old, &new);
        no_call_leaves_a_broken_constraint(&old, random);
        a_change_touches_only_what_it_names(&old, &new, random);
    }
}

/// `text` read by serde_json, through the bridge.
fn bridged<T: Subject>(text: &str) -> Option<Result<T, serde_json::Error>> {
    #[cfg(feature = "ecosystem")]
    return Some(serde_json::from_str(text).map(|json_core::AsSerde(value)| value));
    #[cfg(not(feature = "ecosystem"))]
    text.get(..0).and(None)
}

fn what_is_written_reads_back<T: Subject>(old: &T, new: &T) {
    let (old_text, text) = (marshal(old).unwrap(), marshal(new).unwrap());
    let (mut tree, new_tree) = (to_value(old).unwrap(), to_value(new).unwrap());
    let patch = diff(&tree, &new_tree);
    patch.apply(&mut tree).unwrap();
    let edited = patch.apply_to_text(&old_text, &Options::new()).unwrap();
    let saved = update_text(&old_text, new, &Options::new()).expect(&old_text);
    let created = update_text("", new, &Options::new()).expect(&text);
    for text in [&text, &edited, &saved, &created] {
        assert_eq!(
            unmarshal_both::<T>(&Options::new(), text).expect(text),
            *new,
            "{text}"
        );
    }
    assert_eq!(from_value::<T>(&tree).expect(&text), *new);
    assert_eq!(
        unmarshal_partial::<T>(&text).expect(&text).as_ref(),
        Some(new)
    );
    assert!(
        bridged::<T>(&text).is_none_or(|read| read.expect(&text) == *new),
        "{text}"
    );
    #[cfg(feature = "ecosystem")]
    {
        let theirs = serde_json::to_string(&json_core::AsSerde(new)).unwrap();
        assert_eq!(unmarshal::<T>(&theirs).expect(&theirs), *new);
    }
}

/// The path and value of each member that is reached through objects alone, and holds no other.
fn leaves(value: &Value) -> Vec<(Pointer, Value)> {
    let Some(members) = value.as_object().filter(|members| !members.is_empty()) else {
        return vec![(Pointer::new(), value.clone())];
    };
    let inside = members.iter().flat_map(|(name, member)| {
        let below = move |(path, leaf): (Pointer, _)| {
            (
                [name.into()].into_iter().chain(path.tokens()).collect(),
                leaf,
            )
        };
        leaves(member).into_iter().map(below)
    });
    inside.collect()
}

/// The merge patch that names only `path`.
fn naming(path: &Pointer, leaf: Value) -> Value {
    path.tokens().rfold(leaf, |inner, name| {
        Value::Object([(name, inner)].into_iter().collect())
    })
}

fn no_call_leaves_a_broken_constraint<T: Subject>(old: &T, random: &mut Random) {
    let mut tree = to_value(old).unwrap();
    let places = leaves(&tree);
    let harms =
        json!([null, 0, 600, 601, "", "much too long a code", {}, {"a": 1, "b": 2, "c": 3}]);
    let patch = naming(
        &places[random.below(places.len())].0,
        harms[random.below(8)].clone(),
    );
    merge(&mut tree, &patch);
    let (text, patch) = (tree.to_string(), patch.to_string());
    let (mut patched, mut overlaid) = (old.clone(), old.clone());
    if merge_typed(&patch, &mut patched, &Options::new()).is_err() {
        assert_eq!(patched, *old, "{patch}");
    }
    let outcomes = [
        Some(patched),
        unmarshal_into(&patch, &mut overlaid)
            .ok()
            .map(|()| overlaid),
        unmarshal(&text).ok(),
        from_value(&tree).ok(),
        bridged(&text).and_then(Result::ok),
        unmarshal_partial(&text.as_bytes()[..random.below(text.len())])
            .ok()
            .flatten(),
    ];
    for (call, value) in outcomes.iter().enumerate() {
        assert!(
            value.as_ref().is_none_or(T::is_valid),
            "call {call} of {patch} gave {value:?}"
        );
    }
}

fn a_change_touches_only_what_it_names<T: Subject>(old: &T, other: &T, random: &mut Random) {
    let tree = to_value(old).unwrap();
    let mut changes = leaves(&to_value(other).unwrap());
    changes.retain(|(path, leaf)| tree.pointer(path).is_some() && !leaf.is_object());
    let Some((named, leaf)) = changes.get(random.below(changes.len().max(1))) else {
        return;
    };
    let patch = naming(named, leaf.clone()).to_string();
    let mut new = old.clone();
    if let Err(error) = merge_typed(&patch, &mut new, &Options::new()) {
        // It is for a reason: the result would not be valid, or the type has no way to merge.
        let mut merged = tree.clone();
        merge(&mut merged, &patch.parse().unwrap());
        let is_unable = matches!(
            error.kind(),
            ErrorKind::Unsupported | ErrorKind::MissingMember
        );
        return assert!(
            is_unable || from_value::<T>(&merged).is_err(),
            "{patch} on {tree}: {error}"
        );
    }
    // A member may go only with its variant.
    let new_tree = to_value(&new).unwrap();
    let is_tag = named
        .last_token()
        .is_some_and(|name| ["type", "op", "kind"].iter().any(|tag| name.ends_with(tag)));
    for (path, leaf) in leaves(&tree)
        .into_iter()
        .filter(|(path, _)| !named.contains(path))
    {
        let now = new_tree.pointer(&path);
        assert!(
            now == Some(&leaf) || is_tag && now.is_none(),
            "{patch} on {tree} gave {new_tree}"
        );
    }

    // An edit keeps an unknown member, and every comment of a text whose shape stays.
    let mut own = tree.clone();
    let is_open = own.pointer_insert("/~0unknown", 1).is_ok()
        && from_value::<T>(&own).is_ok_and(|it| it == *old);
    let text = with_comments(
        &if is_open { own } else { tree.clone() }.to_string(),
        random,
    );
    let keeps_shape = !leaf.is_array()
        && !leaf.is_null()
        && !is_tag
        && !tree
            .pointer(named)
            .is_some_and(|it| it.is_object() || it.is_array());
    let saved = match update_text(&text, &new, &relaxed()) {
        Err(error) if leaf.is_array() && error.reason().contains("which element") => return,
        saved => saved.expect(&text),
    };
    assert_eq!(relaxed().unmarshal::<T>(&saved).expect(&saved), new);
    assert!(is_tag || saved.contains("~unknown") == is_open, "{saved}");
    if keeps_shape && new_tree.pointer(named).is_some() {
        let [before, after] = [&text, &saved].map(|text| text.matches(['/', '*']).count());
        assert_eq!(before, after, "{text} became {saved}");
    }
}

macro_rules! laws {
    ($($(#[$gate:meta])* $name:ident: $type:ty $(, $holder:ident)*;)*) => {$(
        $(#[$gate])*
        #[test]
        fn $name() {
            check::<$type>();
            check::<Holder<$type>>();
            $(check::<$holder<$type>>();)*
        }
    )*};
}

laws! {
    defaults: Defaults, Embedding, Tagging;
    omission: Omitted, Embedding, Tagging;
    constraints: Constrained, Embedding, Tagging;
    adapters: Adapted, Embedding, Tagging;
    dynamic_values: Dynamic, Embedding, Tagging;
    conversions: Converted;
    external_tags: External;
    internal_tags: Internal, Embedding, Tagging;
    adjacent_tags: Adjacent, Embedding, Tagging;
    no_tags: Untagged, Embedding, Tagging;
    #[cfg(feature = "ecosystem")]
    like_serde: LikeSerde, Embedding, Tagging;
    #[cfg(feature = "ecosystem")]
    serde_types: Bridged, Embedding;
}
