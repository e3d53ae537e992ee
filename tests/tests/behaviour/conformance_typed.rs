use json_core::{Error, JsonMarshal, JsonUnmarshalOwned, Result};
use serde_json::Value;
use tests::{OneByte, position};

use crate::cases::{self, Case};

#[macro_use]
#[path = "../../conformance/shapes.rs"]
#[allow(dead_code, reason = "skipped fields are never read")]
mod shapes;
use shapes::*;

fn round_trip<T: JsonMarshal + JsonUnmarshalOwned>(
    case: &Case,
    streams: bool,
) -> Result<Value, (&'static str, Error)> {
    let (options, inputs) = (case.options(), case.inputs());
    let read = || {
        let mut value: T = match streams {
            true => options.unmarshal_read(OneByte(&inputs[0]))?,
            false => options.unmarshal(&inputs[0])?,
        };
        for input in &inputs[1..] {
            match streams {
                true => options.unmarshal_read_into(OneByte(input), &mut value)?,
                false => options.unmarshal_into(input, &mut value)?,
            }
        }
        Ok(value)
    };
    let value = read().map_err(|error| ("unmarshal", error))?;
    let output = options.deterministic(true).marshal(&value);
    output.map(Value::from).map_err(|error| ("marshal", error))
}

#[test]
fn every_case_from_a_slice_and_a_one_byte_reader() {
    cases::run(
        include_str!("../../conformance/typed.jsonl"),
        3238,
        |case| {
            let [from_slice, from_reader] = [false, true]
                .map(|streams| with_shape!(case.text("shape"), round_trip(case, streams)));
            let place = |failure: &(_, Error)| position(&failure.1);
            if from_slice.as_ref().map_err(place) != from_reader.as_ref().map_err(place) {
                return Err(format!(
                    "a slice gives {from_slice:?}, and a reader {from_reader:?}"
                ));
            }
            case.expect("output", from_slice)
        },
    );
}
