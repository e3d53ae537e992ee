//! Uses a type from another crate, `semver::Version`, with no wrapper and no impl.

use std::collections::BTreeMap;

use json_core::{
    Decoder, Encoder, Error, JsonMarshal, JsonUnmarshal, Marshalers, Options, Result, Unmarshalers,
};
use semver::Version;

#[derive(JsonMarshal, JsonUnmarshal)]
struct Package {
    #[json(foreign)]
    version: Version,
    #[json(foreign, omitzero)]
    replaces: Option<Version>,
    #[json(foreign)]
    yanked: Vec<Version>,
    #[json(foreign)]
    dependencies: BTreeMap<String, Version>,
}

fn write_version(enc: &mut Encoder<'_>, version: &Version) -> Result<()> {
    enc.marshal(&version.to_string())
}

fn read_version(dec: &mut Decoder<'_>) -> Result<Version> {
    dec.unmarshal::<String>()?.parse().map_err(Error::custom)
}

fn with_versions() -> Options {
    Options::new()
        .marshalers(Marshalers::new().with_foreign(write_version))
        .unmarshalers(Unmarshalers::new().with_foreign(read_version))
}

const PACKAGE: &str = r#"{
    "version": "1.4.2",
    "yanked": ["1.4.0", "1.4.1-rc.1"],
    "dependencies": {"memchr": "2.7.4"}
}"#;

fn release_next_minor(package: &str) -> Result<String> {
    let options = with_versions();
    let mut package: Package = options.unmarshal(package)?;
    let next = Version::new(package.version.major, package.version.minor + 1, 0);
    package.replaces = Some(std::mem::replace(&mut package.version, next));
    options.marshal(&package)
}

fn main() -> Result<()> {
    println!("{}", release_next_minor(PACKAGE)?);
    Ok(())
}

#[test]
fn output() {
    assert_eq!(
        release_next_minor(PACKAGE).unwrap(),
        r#"{"version":"1.5.0","replaces":"1.4.2","yanked":["1.4.0","1.4.1-rc.1"],"dependencies":{"memchr":"2.7.4"}}"#
    );
}

#[test]
fn a_bad_version_is_reported_where_it_stands() {
    let error = release_next_minor(&PACKAGE.replace("2.7.4", "2.x")).unwrap_err();
    assert_eq!(error.pointer(), "/dependencies/memchr");
    assert_eq!(error.line_column(), Some((4, 32)));
}
