//! Reads the conformance cases. They are parsed by serde_json, so that a fault in this library
//! cannot hide in its own expectations.

use json_core::{Error, Options};
use serde_json::Value;

pub struct Case(pub Value);

/// Runs `check` on every case in `lines`, and fails with all that it has complaints about.
pub fn run(lines: &str, count: usize, check: impl Fn(&Case) -> Result<(), String>) {
    let cases = lines
        .lines()
        .map(|line| Case(serde_json::from_str(line).unwrap()));
    let outcomes: Vec<_> = cases
        .map(|case| check(&case).map_err(|why| format!("{why}\n  {}", case.0)))
        .collect();
    assert_eq!(outcomes.len(), count);
    let failures: Vec<_> = outcomes.into_iter().filter_map(Result::err).collect();
    assert!(
        failures.is_empty(),
        "{} cases failed:\n{}",
        failures.len(),
        failures.join("\n")
    );
}

macro_rules! switch {
    ($options:expr, $name:expr, $on:expr; $($switch:ident)*) => {
        match $name {
            $(stringify!($switch) => $options.$switch($on),)*
            other => panic!("no option named {other}"),
        }
    };
}

fn apply(options: Options, setting: &str) -> Options {
    match setting.split_once('=').unwrap_or((setting, "true")) {
        ("v1", _) => Options::v1(),
        ("indent", indent) => options.indent(indent),
        ("indent_prefix", prefix) => options.indent_prefix(prefix),
        (name, on) => switch!(options, name, on.parse().unwrap();
            allow_duplicate_names allow_invalid_utf8 escape_for_html escape_for_js
            preserve_raw_strings canonicalize_raw_ints canonicalize_raw_floats reorder_raw_objects
            space_after_colon space_after_comma multiline reject_bom deterministic stringify_numbers
            format_nil_slice_as_null format_nil_map_as_null omit_zero_struct_fields
            match_case_insensitive_names reject_unknown_members reject_missing_members
            format_byte_array_as_array format_bytes_with_legacy_semantics format_duration_as_nano
            match_case_sensitive_delimiter merge_with_legacy_semantics
            omit_empty_with_legacy_semantics parse_bytes_with_loose_rfc4648
            parse_time_with_loose_rfc3339 report_errors_with_legacy_semantics
            stringify_with_legacy_semantics unmarshal_array_from_any_length
        ),
    }
}

impl Case {
    pub fn text(&self, member: &str) -> &str {
        self.0[member].as_str().unwrap()
    }

    pub fn options(&self) -> Options {
        let settings = self.0["options"].as_array().unwrap().iter();
        settings.fold(Options::new(), |options, setting| {
            apply(options, setting.as_str().unwrap())
        })
    }

    pub fn inputs(&self) -> Vec<Vec<u8>> {
        let bytes = |input: &Value| match input["hex"].as_str() {
            None => input.as_str().unwrap().into(),
            Some(hex) => (0..hex.len())
                .step_by(2)
                .map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap())
                .collect(),
        };
        self.0["inputs"]
            .as_array()
            .unwrap()
            .iter()
            .map(bytes)
            .collect()
    }

    /// Compares an outcome, or a failure and its stage, with `want.<member>` or `want.error`.
    pub fn expect(
        &self,
        member: &str,
        outcome: Result<Value, (&str, Error)>,
    ) -> Result<(), String> {
        let want = &self.0["want"];
        let (stage, error) = match outcome {
            Ok(got) if want.get(member) == Some(&got) => return Ok(()),
            Ok(got) => return Err(format!("got {got}")),
            Err(failure) => failure,
        };
        let plain = |name: String| Value::from(name.replace('_', "").to_lowercase());
        let agrees = |(key, wanted): (&String, &Value)| match key.as_str() {
            "stage" => wanted == stage,
            "category" => *wanted == plain(format!("{:?}", error.category())),
            "kind" => {
                plain(wanted.as_str().unwrap().into()) == plain(format!("{:?}", error.kind()))
            }
            "pointer" => wanted == error.pointer().as_str(),
            "offset" => *wanted == error.offset(),
            other => panic!("cannot check {other}"),
        };
        match want["error"]
            .as_object()
            .is_some_and(|wanted| wanted.iter().all(agrees))
        {
            true => Ok(()),
            false => Err(format!(
                "{stage} failed at byte {}: {error:?}",
                error.offset()
            )),
        }
    }
}
