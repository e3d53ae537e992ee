//! Builds a configuration from layers, each of which names only what it changes.
//!
//! Objects merge member by member, anything else replaces, and `null` resets to the default.

use std::collections::BTreeMap;

use json_core::{JsonMarshal, JsonUnmarshal, Options, Result};

#[derive(JsonMarshal, JsonUnmarshal)]
struct Config {
    server: Server,
    origins: Vec<String>,
    limits: BTreeMap<String, u32>,
    #[json(omitzero)]
    debug_log: Option<String>,
}

#[derive(JsonMarshal, JsonUnmarshal)]
struct Server {
    host: String,
    #[json(default = 8080)]
    port: u16,
}

const BASE: &str = r#"{
    "server": {"host": "localhost"},
    "origins": ["http://localhost"],
    "limits": {"connections": 16, "upload_mb": 10},
    "debug_log": "debug.log"
}"#;

const PRODUCTION: &str = r#"{
    "server": {"host": "0.0.0.0"},
    "origins": ["https://example.com"],
    "limits": {"connections": 4096},
    "debug_log": null
}"#;

const THIS_MACHINE: &str = r#"{"server": {"port": 443}}"#;

fn load(base: &str, overlays: &[&str]) -> Result<String> {
    // A misspelled setting should not pass for one that was left out.
    let options = Options::new().reject_unknown_members(true);
    let mut config: Config = options.unmarshal(base)?;
    for overlay in overlays {
        options.unmarshal_into(overlay, &mut config)?;
    }
    options.marshal(&config)
}

fn main() -> Result<()> {
    println!("base:     {}", load(BASE, &[])?);
    println!("overlaid: {}", load(BASE, &[PRODUCTION, THIS_MACHINE])?);
    Ok(())
}

#[test]
fn output() {
    assert_eq!(
        load(BASE, &[]).unwrap(),
        r#"{"server":{"host":"localhost","port":8080},"origins":["http://localhost"],"limits":{"connections":16,"upload_mb":10},"debug_log":"debug.log"}"#
    );
    assert_eq!(
        load(BASE, &[PRODUCTION, THIS_MACHINE]).unwrap(),
        r#"{"server":{"host":"0.0.0.0","port":443},"origins":["https://example.com"],"limits":{"connections":4096,"upload_mb":10}}"#
    );
}

#[test]
fn a_misspelled_setting_is_refused() {
    let error = load(BASE, &[r#"{"server": {"prot": 443}}"#]).unwrap_err();
    assert_eq!(error.kind(), json_core::ErrorKind::UnknownName);
    assert_eq!(error.pointer(), "/server/prot");
}
