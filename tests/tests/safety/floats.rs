//! Floats are read as `core` reads them, and written as ECMAScript writes them.

use json_core::{ErrorKind, Options, Value, marshal, unmarshal};
use tests::Random;

const ROUNDING: Options = Options::new()
    .canonicalize_raw_ints(true)
    .canonicalize_raw_floats(true);

const CASES: usize = 5000;

#[track_caller]
fn check_reading(text: &str) {
    let (double, single) = (text.parse::<f64>().unwrap(), text.parse::<f32>().unwrap());
    // Scanners take a faster path when more input follows.
    for input in [text.to_owned(), format!("{text}{:40}", "")] {
        let finite = |is_finite: bool| is_finite.then_some(()).ok_or(ErrorKind::OutOfRange);
        assert_eq!(
            unmarshal::<f64>(&input)
                .map(f64::to_bits)
                .map_err(|error| error.kind()),
            finite(double.is_finite()).map(|()| double.to_bits()),
            "{text}"
        );
        assert_eq!(
            unmarshal::<f32>(&input)
                .map(f32::to_bits)
                .map_err(|error| error.kind()),
            finite(single.is_finite()).map(|()| single.to_bits()),
            "{text} as f32"
        );
        if double.is_finite() {
            assert_eq!(
                unmarshal::<Value>(&input).unwrap().as_f64(),
                Some(double),
                "{text}"
            );
            assert_eq!(
                ROUNDING.reformat(&input).unwrap(),
                ryu_js::Buffer::new().format(double)
            );
        }
    }
}

#[test]
fn edges() {
    for text in [
        "0",
        "-0",
        "-0.0",
        "0e999999999999999999999",
        "1e-999999999999999999999",
        "1e999999999999999999999",
        "5e-324",
        "2.4703282292062327e-324",
        "2.4703282292062328e-324",
        "2.2250738585072011e-308",
        "2.2250738585072014e-308",
        "1.7976931348623157e308",
        "1.7976931348623158e308",
        "1.7976931348623159e308",
        "9007199254740993",
        "9007199254740993.0000000000000000001",
        "18446744073709551615",
        "18446744073709551616",
        "1e22",
        "1e23",
        "1.4e-45",
        "7.006492321624085e-46",
        "7.006492321624086e-46",
        "1.17549435e-38",
        "3.4028235e38",
        "3.4028235677973366e38",
        "3.4028235677973367e38",
        "16777217",
        "1.00000017881393432617187499",
        "7.038531e-26",
    ] {
        check_reading(text);
    }
    let zeros = "0".repeat(800);
    check_reading(&format!("0.{zeros}1e801"));
    check_reading(&format!("1{zeros}e-800"));
}

#[test]
fn random_decimals() {
    let mut random = Random(1);
    for _ in 0..CASES {
        let mut digits = |most: usize| {
            let len = 1 + random.below(most);
            String::from_iter((0..len).map(|_| char::from(b'0' + random.below(10) as u8)))
        };
        let (whole, fraction) = (digits(21), digits(21));
        let whole = whole.parse::<u128>().unwrap();
        let range = [30, 50, 350][random.below(3)];
        let exponent = random.below(2 * range) as isize - range as isize;
        check_reading(&match random.below(4) {
            0 => format!("{whole}"),
            1 => format!("-{whole}.{fraction}"),
            2 => format!("{whole}E{exponent:+}"),
            _ => format!("0.{fraction}e{exponent}"),
        });
    }
}

/// Checks the exact value of `odd * 2^power`, the decimals just beside it, and its first digits.
fn check_around(odd: u64, power: i32) {
    let mut digits = Vec::from_iter(
        odd.to_string()
            .bytes()
            .rev()
            .map(|byte| u64::from(byte - b'0')),
    );
    let mut left = power.unsigned_abs();
    while left > 0 {
        let step = left.min(24);
        let (factor, mut carry) = (if power < 0 { 5_u64 } else { 2 }.pow(step), 0);
        for digit in &mut digits {
            let product = *digit * factor + carry;
            (*digit, carry) = (product % 10, product / 10);
        }
        while carry > 0 {
            digits.push(carry % 10);
            carry /= 10;
        }
        left -= step;
    }
    let text = String::from_iter(
        digits
            .iter()
            .rev()
            .map(|&digit| char::from(b'0' + digit as u8)),
    );
    let exponent = power.min(0);
    check_reading(&format!("{text}e{exponent}"));
    check_reading(&format!("{text}.00000000000000000001e{exponent}"));
    for len in [9, 17, 19, 20, text.len() - 1]
        .into_iter()
        .filter(|len| (1..text.len()).contains(len))
    {
        check_reading(&format!(
            "{}e{}",
            &text[..len],
            exponent + (text.len() - len) as i32
        ));
    }
}

#[test]
fn halfway_cases() {
    let mut random = Random(2);
    for _ in 0..CASES / 25 {
        let (double, single) = (
            random.bits() >> 10 | 1 << 53 | 1,
            random.bits() >> 39 | 1 << 24 | 1,
        );
        check_around(double, random.below(2046) as i32 - 1075);
        check_around(double, random.below(20) as i32 - 8);
        check_around(single, random.below(254) as i32 - 150);
        check_around(single, random.below(60) as i32 - 20);
        // Between two subnormals.
        check_around(double >> random.below(54) | 1, -1075);
        check_around(single >> random.below(25) | 1, -150);
    }
}

#[test]
fn writing() {
    let mut random = Random(3);
    let powers = (-330..310).map(|exponent| format!("1e{exponent}").parse::<f64>().unwrap());
    let drawn = (0..4 * CASES).map(|case| match case % 4 {
        0 => f64::from_bits(random.bits()),
        1 => f64::from_bits(random.bits() >> (12 + random.below(52))),
        2 => f32::from_bits(random.bits() as u32 >> random.below(24)).into(),
        _ => (random.bits() >> random.below(64)) as f64 / 10_f64.powi(random.below(12) as i32),
    });
    let mut expected = ryu_js::Buffer::new();
    for double in powers.chain(drawn) {
        let single = double as f32;
        if double.is_finite() && double != 0.0 {
            let text = marshal(&double).unwrap();
            assert_eq!(text, expected.format(double));
            assert_eq!(unmarshal::<f64>(&text).unwrap(), double);
        }
        if single.is_finite() && single != 0.0 {
            let text = marshal(&single).unwrap();
            assert_eq!(text, expected.format(single));
            assert_eq!(unmarshal::<f32>(&text).unwrap(), single);
        }
    }
}
