//! Generated inputs. Each is the same on every run.

use chrono::{DateTime, SecondsFormat};
use fastrand::Rng;

const GIVEN_NAMES: [&str; 8] = [
    "Ada",
    "Bartholomew",
    "Chen",
    "Dolores",
    "Emeka",
    "Farah",
    "Gustav",
    "Hiro",
];
const FAMILY_NAMES: [&str; 6] = ["Ng", "Okafor", "Petrovic", "Quintero", "Rasmussen", "Sato"];
pub(crate) const WORDS: [&str; 7] = [
    "admin", "beta", "internal", "new", "premium", "trial", "verified",
];

pub(crate) fn pick(random: &mut Rng, words: &[&'static str]) -> &'static str {
    words[random.usize(..words.len())]
}

pub(crate) fn array(count: usize, mut element: impl FnMut(&mut Rng, usize) -> String) -> Vec<u8> {
    let mut random = Rng::with_seed(3);
    let elements: Vec<_> = (0..count)
        .map(|index| element(&mut random, index))
        .collect();
    format!("[{}]", elements.join(",")).into_bytes()
}

/// An array of user records, each with three tags.
pub fn records(count: usize) -> Vec<u8> {
    array(count, |random, index| {
        let (given, family) = (pick(random, &GIVEN_NAMES), pick(random, &FAMILY_NAMES));
        let email = format!("{given}.{family}{index}@example.com").to_lowercase();
        let (id, active, score) = (
            random.u32(..10_000_000),
            random.bool(),
            f64::from(random.u32(..10_000)) / 100.0,
        );
        let [a, b, c] = std::array::from_fn(|_| pick(random, &WORDS));
        format!(
            r#"{{"id":{id},"name":"{given} {family}","email":"{email}","active":{active},"score":{score},"tags":["{a}","{b}","{c}"]}}"#
        )
    })
}

/// Where an internally tagged enum's tag stands in its object.
#[derive(Clone, Copy)]
pub(crate) enum Tag {
    First,
    Last,
}

pub(crate) fn events(count: usize, tag: Tag) -> Vec<u8> {
    array(count, |random, _| {
        let id = random.u64(..1 << 40);
        let (variant, members) = event_members(random);
        match tag {
            Tag::First => format!(r#"{{"type":"{variant}","id":{id},{members}}}"#),
            Tag::Last => format!(r#"{{"id":{id},{members},"type":"{variant}"}}"#),
        }
    })
}

fn event_members(random: &mut Rng) -> (&'static str, String) {
    let word = pick(random, &WORDS);
    match random.u8(..10) {
        0..4 => (
            "Click",
            format!(
                r#""x":{},"y":{},"target":"button.{word}""#,
                random.i32(0..1920),
                random.i32(-50..1080)
            ),
        ),
        4..7 => {
            let referrer = if random.bool() {
                r#""https://example.org/search""#
            } else {
                "null"
            };
            let (page, millis) = (random.u16(..), random.u32(..60_000));
            (
                "View",
                format!(
                    r#""url":"https://example.com/{word}/{page}","referrer":{referrer},"millis":{millis}"#
                ),
            )
        }
        7..9 => {
            let items: Vec<_> = (0..random.u8(1..4))
                .map(|_| {
                    format!(
                        r#"{{"sku":"SKU-{}","quantity":{}}}"#,
                        random.u16(..),
                        random.u8(1..10)
                    )
                })
                .collect();
            let total = f64::from(random.u32(..100_000)) / 100.0;
            (
                "Purchase",
                format!(
                    r#""items":[{}],"total":{total},"currency":"EUR""#,
                    items.join(",")
                ),
            )
        }
        _ => ("Logout", format!(r#""forced":{}"#, random.bool())),
    }
}

/// RFC 3339 times in UTC from 1970 to 2099, with 0, 3, 6 or 9 digits of fraction.
pub(crate) fn timestamps(count: usize) -> Vec<u8> {
    use SecondsFormat::{Micros, Millis, Nanos, Secs};

    array(count, |random, _| {
        let time = DateTime::from_timestamp_nanos(random.i64(0..4_102_444_800_000_000_000));
        format!(
            "\"{}\"",
            time.to_rfc3339_opts([Secs, Millis, Micros, Nanos][random.usize(..4)], true)
        )
    })
}
