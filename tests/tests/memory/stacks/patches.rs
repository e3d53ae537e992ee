//! Patches, of deep values and making deep values.

use json_core::patch::{self, Operation, Patch};
use json_core::{Options, Pointer, RawValue, Value, json, unmarshal};

use super::{ARRAYS, OBJECTS, deepest, nest, on_each_stack, unless_too_deep};

#[test]
fn a_flat_patch_cannot_make_a_value_too_deep_to_drop() {
    on_each_stack(|| {
        deepest(10, |doublings| {
            // Each copies the whole value to its own innermost place.
            let patch = Patch::from_iter((0..doublings).map(|nth| Operation::Copy {
                from: Pointer::new(),
                path: Pointer::from_iter(vec!["n"; 1 << nth]),
            }));
            let mut value = json!({"n": null});
            let is_applied = unless_too_deep(patch.apply(&mut value)).is_some();
            let depth = if is_applied { 1 << doublings } else { 1 };
            let text = value.to_string();
            assert!(text == nest(OBJECTS, depth));
            is_applied
        });
    });
}

#[test]
fn deep_values_and_texts_are_compared_and_patched() {
    on_each_stack(|| {
        let options = Options::new();
        for [open, _, close] in [ARRAYS, OBJECTS] {
            deepest(1000, |depth| {
                let [old, new] = ["1", "2"].map(|core| nest([open, core, close], depth));
                let patched = || {
                    let (mut from, to): (Value, Value) = (unmarshal(&old)?, unmarshal(&new)?);
                    let patch = patch::diff(&from, &to);
                    assert!(patch.apply_to_text(&old, &options)? == new);
                    assert!(patch::update_text(&old, &to, &options)? == new);
                    let (mut merged, mut raw) = (from.clone(), RawValue::parse(&old)?);
                    patch.apply(&mut from)?;
                    patch::merge(&mut merged, &to);
                    patch::merge_typed(&new, &mut raw, &options)?;
                    assert!(from == to && merged == to && raw.as_str() == new);
                    Ok(())
                };
                unless_too_deep(patched()).is_some()
            });
        }
    });
}
