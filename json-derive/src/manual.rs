//! Reads a page of the manual for rustdoc, where a link to a file would lead nowhere.

use std::{env, fs};

use proc_macro2::TokenStream;
use quote::quote;
use syn::LitStr;

pub(crate) fn page(path: &LitStr) -> TokenStream {
    let root = env::var("CARGO_MANIFEST_DIR").unwrap_or_default();
    let read = |folder| fs::read_to_string(format!("{root}/{folder}/{}", path.value()));
    // A package holds the pages. A checkout has only a link to them, and none on Windows.
    match read(".").or_else(|_| read("..")) {
        Ok(text) => {
            let text = with_rustdoc_links(&text);
            quote!(#text)
        }
        Err(error) => syn::Error::new(path.span(), error).into_compile_error(),
    }
}

fn with_rustdoc_links(page: &str) -> String {
    let mut output = String::new();
    let mut rest = page;
    while let Some((before, after)) = rest.split_once("](")
        && let Some((target, after)) = after.split_once(')')
    {
        let is_code = (output.matches('`').count() + before.matches('`').count()) % 2 == 1;
        let (file, anchor) = target.split_at(target.find('#').unwrap_or(target.len()));
        let sibling = file.trim_start_matches("docs/").strip_suffix(".md");
        output += &match (sibling, before.rsplit_once('[')) {
            _ if is_code || file.is_empty() || file.contains("://") => {
                format!("{before}]({target})")
            }
            (Some(name), _) if !name.contains('/') => {
                let module = name.replace('-', "_").replace("async", "async_streams");
                format!("{before}](crate::_manual::{module}{anchor})")
            }
            (_, split) => {
                let (before, label) = split.unwrap_or((before, ""));
                let (before, file) = (before.trim_end_matches('!'), file.replace("../", ""));
                format!("{before}{label} (`{file}` in the repository)")
            }
        };
        rest = after;
    }
    output + rest
}

#[test]
fn links_lead_to_modules_or_name_their_files() {
    for (page, expected) in [
        (
            "[a](from-go.md#errors), [b](docs/async.md)",
            "[a](crate::_manual::from_go#errors), [b](crate::_manual::async_streams)",
        ),
        (
            "![chart](../bench/a.svg).",
            "chart (`bench/a.svg` in the repository).",
        ),
        ("[a](#b) `c[0](d)`", "[a](#b) `c[0](d)`"),
    ] {
        assert_eq!(with_rustdoc_links(page), expected);
    }
}
