//! An embed that reads an object of its own takes memory in proportion to the input.

use json_core::{JsonUnmarshal, Options, adapter::Plain};

use crate::heap::measure;

#[derive(Debug, JsonUnmarshal)]
struct Outer {
    id: u8,
    #[json(embed, with = "Plain")]
    inner: Inner,
}

#[derive(Debug, JsonUnmarshal)]
struct Inner {
    next: Option<Box<Outer>>,
    text: String,
}

#[test]
fn a_recursive_opaque_embed_is_copied_once() {
    let (depth, text) = (60, "x".repeat(500_000));
    let input = [
        r#"{"id":1,"next":"#.repeat(depth),
        format!(r#"{{"text":"{text}"}}"#),
        r#","text":"y"}"#.repeat(depth),
    ]
    .concat();
    let usage = measure(|| {
        let outer: Outer = Options::new().unmarshal(&input).unwrap();
        let levels = std::iter::successors(Some(&outer), |outer| outer.inner.next.as_deref());
        let found = levels.map(|level| (usize::from(level.id), level.inner.text.len()));
        let sums = found.fold((0, 0), |sum, found| (sum.0 + found.0, sum.1 + found.1));
        assert_eq!(sums, (depth, depth + text.len()));
    });
    assert!(usage.peak < 3 * input.len() as isize, "{}", usage.peak);
}
