//! Seeded property tests, with jiff as the oracle, and the cause of each error.

mod against_jiff;
mod errors;
mod round_trips;

use fastrand::Rng;
use json_time::{Buffer, DateTime, Duration, Layout};

const CASES: usize = 2_000;
const YEAR_0: i64 = -62_167_219_200;
const YEAR_9999: i64 = 253_370_764_800;

/// Has any number of trailing zeros as often as any other.
fn random_nanos(rng: &mut Rng) -> u32 {
    let step = 10_u32.pow(rng.u32(0..=9));
    rng.u32(..1_000_000_000) / step * step
}

fn random_time(rng: &mut Rng) -> DateTime {
    let offset = if rng.bool() {
        0
    } else {
        rng.i32(-1439..=1439) * 60
    };
    let second = rng.i64(YEAR_0 + 7 * 86_400..YEAR_9999);
    DateTime::from_unix(second, random_nanos(rng), offset).unwrap()
}

fn random_duration(rng: &mut Rng) -> Duration {
    let seconds = rng.u64(..).checked_shr(rng.u32(0..80)).unwrap_or(0);
    let nanos = random_nanos(rng) / 10_u32.pow(rng.u32(0..9));
    Duration::new(rng.bool(), core::time::Duration::new(seconds, nanos))
}

fn written(layout: &Layout<'_>, value: &DateTime) -> String {
    let mut out = Buffer::new();
    layout.write(value, &mut out).unwrap();
    out.as_str().to_owned()
}
