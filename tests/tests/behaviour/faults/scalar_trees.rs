//! A scalar that goes straight into a tree, or out of one, is what its text would have given.

use std::fmt::Debug;

use json_core::{
    Document, JsonMarshal, JsonUnmarshalOwned, Options, Value, json, marshal, unmarshal,
};

const OPTIONS: [Options; 5] = [
    Options::new(),
    Options::new().stringify_numbers(true),
    Options::new().format_float_with_point(true),
    Options::new().allow_loose_values(true),
    Options::new().max_value_bytes(4),
];

fn goes_in<T: JsonMarshal + ?Sized>(value: &T) {
    for options in OPTIONS {
        let by_text = options
            .marshal(value)
            .and_then(|text| unmarshal::<Value>(&text));
        assert_eq!(
            format!("{:?}", options.to_value(value)),
            format!("{by_text:?}")
        );
    }
}

fn comes_out<T: JsonUnmarshalOwned + Debug>(value: &Value) {
    let shown = |read: json_core::Result<T>| format!("{:?}", read.map_err(|error| error.kind()));
    for options in OPTIONS {
        let by_text = shown(marshal(value).and_then(|text| options.unmarshal(&text)));
        assert_eq!(shown(options.from_value(value)), by_text, "{value}");
        if let Ok(document) = unmarshal::<Document>(&value.to_string()) {
            assert_eq!(shown(document.unmarshal_with(&options)), by_text, "{value}");
        }
    }
}

#[test]
fn a_scalar_needs_no_text_to_mean_the_same() {
    let floats = [
        0.0,
        -0.0,
        2.0,
        -2.5,
        0.1,
        1e15,
        1e21,
        1.152921504606847e18,
        1e39,
        1e-50,
        f64::NAN,
    ];
    for float in floats {
        goes_in(&float);
        goes_in(&(float as f32));
        goes_in(&(float as i128));
        goes_in(&(float as u8));
    }
    goes_in("a\"é");
    goes_in(&&String::from("b"));
    goes_in(&true);

    let mut values: Vec<Value> = unmarshal(
        r#"[null, true, "", "some text", "7", 7, -7, 7.0, 256, -0,
        16777217, 1.00000017881393432617187499, 18446744073709551616, 1e-400, []]"#,
    )
    .unwrap();
    values.extend(floats.map(|float| json!(float)));
    for value in &values {
        comes_out::<bool>(value);
        comes_out::<String>(value);
        comes_out::<u8>(value);
        comes_out::<i128>(value);
        comes_out::<f32>(value);
        comes_out::<f64>(value);
    }
}
