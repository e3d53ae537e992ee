//! Reformatting accepts what `validate` does, keeps the meaning, and is idempotent.

use json_core::{Encoder, ErrorKind, Options, RawValue};

use super::case::{Case, check_output, position};

pub fn check(data: &[u8]) {
    let Some(case) = Case::new(data) else { return };
    let (options, input) = (&case.options, case.text);
    let verdict = options.validate(input).map_err(|error| position(&error));
    let (output, canonical) = (options.reformat(input), options.canonicalize(input));
    let raw = options.unmarshal_read::<RawValue>(case.reader(input));
    assert_eq!(verdict, output.as_ref().map(drop).map_err(position));
    // A number with no canonical form is refused where it stands, before any later fault.
    if !matches!(&canonical, Err(error) if error.kind() == ErrorKind::OutOfRange) {
        assert_eq!(verdict, canonical.as_ref().map(drop).map_err(position));
    }
    assert_eq!(verdict, raw.as_ref().map(drop).map_err(position));
    let (Ok(output), Ok(canonical), Ok(raw)) = (output, canonical, raw) else {
        return;
    };

    let options = case.unlimited();
    check_output(&options, &output);
    assert_eq!(options.canonicalize(&canonical).unwrap(), canonical);
    assert_eq!(options.marshal(&raw).unwrap(), output);
    assert_eq!(raw.indent("  ").compact(), raw.compact());
    let mut streamed = Vec::new();
    Encoder::new(&mut streamed, &options)
        .write_value(input)
        .unwrap();
    assert_eq!(streamed.strip_suffix(b"\n"), Some(output.as_bytes()));

    // Members with one name are sorted by their text, which reformatting changes.
    if Options::new()
        .allow_invalid_utf8(true)
        .validate(input)
        .is_ok()
    {
        assert_eq!(options.canonicalize(&output).unwrap(), canonical);
        // A canonical float may be spelled as an integer, and is then one.
        if options.get_canonicalize_raw_ints() == options.get_canonicalize_raw_floats() {
            assert_eq!(options.reformat(&output).unwrap(), output);
        }
    }
}
