//! Writes `Money(12345)` as `"123.45"` for one API, by registered functions, while everywhere
//! else it stays a count of cents.

use json_core::{
    Decoder, Encoder, Error, JsonMarshal, JsonUnmarshal, Marshalers, Options, Result, Unmarshalers,
};

#[derive(Clone, Copy, Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Money(i64);

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Invoice {
    total: Money,
    lines: Vec<Money>,
}

fn write_decimal(enc: &mut Encoder<'_>, money: &Money) -> Result<()> {
    let sign = if money.0 < 0 { "-" } else { "" };
    let cents = money.0.unsigned_abs();
    enc.marshal(&format!("{sign}{}.{:02}", cents / 100, cents % 100))
}

fn read_decimal(dec: &mut Decoder<'_>) -> Result<Money> {
    let text: String = dec.unmarshal()?;
    let cents = text
        .split_once('.')
        .filter(|(units, cents)| units.ends_with(|c: char| c.is_ascii_digit()) && cents.len() == 2)
        .and_then(|(units, cents)| [units, cents].concat().parse().ok());
    let expected = || Error::custom("expected an amount with two decimals");
    cents.map(Money).ok_or_else(expected)
}

fn decimal_api() -> Options {
    Options::new()
        .marshalers(Marshalers::new().with(write_decimal))
        .unmarshalers(Unmarshalers::new().with(read_decimal))
}

fn report() -> Result<String> {
    let invoice = Invoice {
        total: Money(12345),
        lines: vec![Money(12350), Money(-5)],
    };
    let api = decimal_api();
    let plain = json_core::marshal(&invoice)?;
    let decimal = api.marshal(&invoice)?;
    let back: Invoice = api.unmarshal(&decimal)?;
    let refused = api.unmarshal::<Invoice>(r#"{"lines": ["1.5"]}"#);
    let refused = refused.expect_err("one decimal is too few");
    Ok(format!(
        "default: {plain}\ndecimal: {decimal}\nread:    {back:?}\nrefused: {refused}"
    ))
}

fn main() -> Result<()> {
    println!("{}", report()?);
    Ok(())
}

#[test]
fn output() {
    let expected = r#"default: {"total":12345,"lines":[12350,-5]}
decimal: {"total":"123.45","lines":["123.50","-0.05"]}
read:    Invoice { total: Money(12345), lines: [Money(12350), Money(-5)] }
refused: expected an amount with two decimals (at /lines/0, line 1, column 12)"#;
    assert_eq!(report().unwrap(), expected);
}

#[test]
fn extreme_amounts_round_trip_and_malformed_ones_fail() {
    let api = decimal_api();
    for money in [i64::MIN, -100, 0, i64::MAX].map(Money) {
        let text = api.marshal(&money).unwrap();
        assert_eq!(api.unmarshal::<Money>(&text).unwrap(), money);
    }
    for text in ["1", ".50", "-.50", "1.-5", "1.234", "92233720368547758.08"] {
        assert!(api.unmarshal::<Money>(&format!("{text:?}")).is_err());
    }
}
