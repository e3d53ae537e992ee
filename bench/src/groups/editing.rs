//! One value out of a document, the cost of allowing comments, and the growth of patches.

use anyhow::{Context, Result, ensure};
use bench_harness::{Group, Input, OURS, Row, Target};
use bench_peers::{Contender, untyped};
use json_core::patch::{self, Patch};
use json_core::{Decoder, Options, Pointer, Value, json, unmarshal, unmarshal_at, validate};

use super::row;

pub fn pointer() -> Group {
    let rows = Input::LARGE.map(|input| {
        Row::new(input.name(), move |session| {
            let text = &input.load()?[..];
            let whole: Value = unmarshal(text)?;
            let (pointer, last) = last_value(&whole);
            let found = unmarshal_at::<Value>(text, &pointer)?;
            ensure!(found.as_ref() == Some(last), "another value was found");
            let at = || Contender::new(OURS, || unmarshal_at::<Value>(text, &pointer));
            let skip = || {
                Contender::new(OURS, || {
                    Decoder::from_slice(text, &Options::new()).skip_value()
                })
            };
            let validator = || Contender::new("validate", || validate(text));
            let getter = || untyped::getter(text, pointer.as_str());
            for (name, ours, other, target) in [
                ("at_validate", at(), validator(), 0.9),
                ("at_get", at(), getter()?, 2.0),
                ("skip_validate", skip(), validator(), 0.9),
                ("skip_get", skip(), getter()?, 2.0),
            ] {
                let outcome = session.race(text.len(), ours, vec![other])?;
                session.record(outcome.named(name).target(Target::AtLeast(target)));
            }
            Ok(())
        })
    });
    Group::new(
        "pointer",
        "`unmarshal_at` for a file's last value, and `skip_value` for all of it, over `validate` and over sonic-rs's \
         checked `get`, which looks for no duplicate names.",
        rows,
    )
}

fn last_value(mut value: &Value) -> (Pointer, &Value) {
    let mut pointer = Pointer::new();
    loop {
        let last = match value {
            Value::Array(elements) => (elements.iter().enumerate().next_back())
                .map(|(index, element)| (index.to_string(), element)),
            Value::Object(members) => {
                (members.iter().next_back()).map(|(name, member)| (name.into(), member))
            }
            _ => None,
        };
        let Some((token, inner)) = last else {
            return (pointer, value);
        };
        pointer.push(&token);
        value = inner;
    }
}

pub fn comments() -> Group {
    let rows = Input::LARGE.map(|input| {
        row("", input, |session, text| {
            let relaxed = Options::new()
                .allow_comments(true)
                .allow_trailing_commas(true);
            let on = Contender::new(OURS, || relaxed.validate(text));
            let off = Contender::new("switches off", || validate(text));
            Ok(session
                .race(text.len(), on, vec![off])?
                .target(Target::AtLeast(0.97)))
        })
    });
    Group::new(
        "comments",
        "`validate` of plain JSON with `allow_comments` and `allow_trailing_commas`, over the same without them.",
        rows,
    )
}

pub fn patch_growth() -> Group {
    let rows = [
        growth_row("diff_unrelated", |name, len| diff(name, len, u64::MAX)),
        growth_row("diff_few_kinds", |name, len| diff(name, len, 4)),
        growth_row("text_members", |name, len| {
            let member = |index| format!("  \"name{index}\": {index}, // a comment\n");
            let text = format!("{{\n{}}}", String::from_iter((0..len).map(member)));
            let operation = |index: usize| match index % 3 {
                0 => json!({"op": "remove", "path": format!("/name{index}")}),
                1 => json!({"op": "replace", "path": format!("/name{index}"), "value": true}),
                _ => json!({"op": "add", "path": format!("/new{index}"), "value": [1]}),
            };
            edit(name, text, (0..len).map(operation).collect())
        }),
        growth_row("text_elements", |name, len| {
            let text = format!("[\n{}]", "  1, // a comment\n".repeat(len));
            let operation = |index: usize| match index % 2 {
                0 => json!({"op": "add", "path": "/0", "value": index}),
                _ => json!({"op": "move", "from": format!("/{index}"), "path": "/1"}),
            };
            edit(name, text, (0..len).map(operation).collect())
        }),
    ];
    Group::new(
        "patch-growth",
        "Time and peak heap for 200,000 items, over those for 20,000: `diff` of two random arrays, of all numbers or \
         of four, and `apply_to_text` with as many operations as the text has items.",
        rows,
    )
}

fn growth_row(name: &str, work: fn(&'static str, usize) -> Result<Contender<'static>>) -> Row {
    Row::new(name, move |session| {
        for outcome in session.growth(work("1×", 20_000)?, work("10×", 200_000)?)? {
            session.record(outcome.target(super::growth::TARGET));
        }
        Ok(())
    })
}

fn diff(name: &'static str, len: usize, kinds: u64) -> Result<Contender<'static>> {
    let mut random = fastrand::Rng::with_seed(1);
    let [from, to] = [(); 2].map(|()| Value::from_iter((0..len).map(|_| random.u64(..kinds))));
    let mut patched = from.clone();
    patch::diff(&from, &to).apply(&mut patched)?;
    ensure!(patched == to, "the patch gives another value");
    Ok(Contender::new(name, move || {
        anyhow::Ok(patch::diff(&from, &to))
    }))
}

fn edit(name: &'static str, text: String, operations: Value) -> Result<Contender<'static>> {
    let options = Options::new()
        .allow_comments(true)
        .allow_trailing_commas(true);
    let patch: Patch = json_core::from_value(&operations).context("the operations are no patch")?;
    let mut patched: Value = options.unmarshal(&text)?;
    patch.apply(&mut patched)?;
    let edited: Value = options.unmarshal(&patch.apply_to_text(&text, &options)?)?;
    ensure!(edited == patched, "the text holds another value");
    Ok(Contender::new(name, move || {
        patch.apply_to_text(&text, &options)
    }))
}
