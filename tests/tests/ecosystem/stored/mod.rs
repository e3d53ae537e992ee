//! What earlier releases stored opens whole. Each folder holds what that commit wrote for `archive()`.

mod archive;

use archive::{Archive, Record, archive};
use json_core::{AsSerde, canonicalize, marshal, unmarshal};

/// The file of this name from each release.
fn stored(name: &str) -> [Vec<u8>; 2] {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/ecosystem/stored");
    ["27f1c6e", "f375e3a"].map(|commit| std::fs::read(format!("{folder}/{commit}/{name}")).unwrap())
}

#[test]
fn json_reads_as_the_value_that_was_written() {
    for text in stored("archive.json") {
        let read: Archive = unmarshal(&text).unwrap();
        assert_eq!(read, archive());
        // Some equal values are spelled apart, as decimals of another scale are.
        assert_eq!(marshal(&read).unwrap(), marshal(&archive()).unwrap());
    }
}

#[test]
fn canonical_bytes_still_match_their_signature() {
    for bytes in stored("record.canonical.json") {
        assert_eq!(canonicalize(&bytes).unwrap().as_bytes(), bytes);
        let record: Record = unmarshal(&bytes).unwrap();
        assert_eq!(record, archive().record);
        let again = canonicalize(&marshal(&record).unwrap()).unwrap();
        assert_eq!(again, String::from_utf8(bytes).unwrap());
    }
}

#[test]
fn cbor_reads_as_the_values_that_were_written() {
    for bytes in stored("as_serde.cbor") {
        let (AsSerde(whole), AsSerde(text), AsSerde(short)) =
            ciborium::from_reader(&bytes[..]).unwrap();
        let read: (Archive, String, Vec<u8>) = (whole, text, short);
        assert_eq!(read, (archive(), "hi".into(), vec![1, 2]));
    }
}
