//! Nicolas Seriot's JSONTestSuite, and Anders Rundgren's RFC 8785 files.

use std::fs;
use std::path::Path;

use json_core::{ErrorKind, Options, RawValue, canonicalize, validate};
use tests::{data_dir, position, unmarshal_both};

fn files(dir: &Path) -> Vec<(String, Vec<u8>)> {
    let entries = fs::read_dir(dir).unwrap().map(Result::unwrap);
    entries
        .map(|entry| {
            (
                entry.file_name().into_string().unwrap(),
                fs::read(entry.path()).unwrap(),
            )
        })
        .collect()
}

#[test]
fn json_test_suite() {
    let Some(data) = data_dir() else { return };
    let files = files(&data.join("JSONTestSuite/test_parsing"));
    assert!(files.len() > 300);
    for (name, input) in files {
        let outcome = validate(&input);
        let raw = unmarshal_both::<RawValue>(&Options::new(), &input);
        assert_eq!(
            outcome.as_ref().err().map(position),
            raw.as_ref().err().map(position),
            "{name}"
        );
        if name.starts_with("y_object_duplicated_key") {
            assert_eq!(
                outcome.unwrap_err().kind(),
                ErrorKind::DuplicateName,
                "{name}"
            );
            Options::new()
                .allow_duplicate_names(true)
                .validate(&input)
                .unwrap();
        } else {
            let is_valid = ["y_", "i_number_", "i_structure_"]
                .iter()
                .any(|prefix| name.starts_with(prefix));
            assert_eq!(outcome.is_ok(), is_valid, "{name}: {outcome:?}");
        }
    }
}

#[test]
fn canonical_files() {
    let Some(data) = data_dir() else { return };
    let files = files(&data.join("jcs/input"));
    assert_eq!(files.len(), 6);
    for (name, input) in files {
        let wanted = fs::read_to_string(data.join("jcs/output").join(&name)).unwrap();
        assert_eq!(canonicalize(&input).unwrap(), wanted, "{name}");
    }
}
