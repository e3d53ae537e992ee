//! Each module of json-core imports only from its own layer and those below, by their own paths.

use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The modules of the crate's root, lowest layer first.
const LAYERS: &[&[&str]] = &[
    &["error", "keyed_hash", "options", "pointer", "context"],
    &["wire"],
    &["text"],
    &["typed"],
    &["table"],
    &["impls"],
    &["value"],
    &["calls", "from_str", "stream", "patch", "schema"],
    &["integrations"],
    &["adapter", "format", "manual"],
    &["private"],
];

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

/// What a file takes from the crate's root, and the macros that it exports, which live there.
#[derive(Default)]
struct Names {
    imported: Vec<String>,
    exported_macros: Vec<String>,
}

impl Names {
    /// `depth` is the number of `super`s that reach the root. Doc comments are only literals here.
    fn gather(&mut self, code: TokenStream, depth: usize) {
        let tokens = Vec::from_iter(code);
        let word = |at: usize| match tokens.get(at) {
            Some(TokenTree::Ident(word)) => word.to_string(),
            Some(TokenTree::Punct(mark)) => mark.to_string(),
            _ => String::new(),
        };
        let is_step = |at, name| word(at) == name && word(at + 1) == ":" && word(at + 2) == ":";
        let mut is_exported = false;
        for (at, token) in tokens.iter().enumerate() {
            let before = |count| word(at.wrapping_sub(count));
            match token {
                TokenTree::Group(group)
                    if group.delimiter() == Delimiter::Bracket && before(1) == "#" =>
                {
                    is_exported |= group.to_string().contains("[macro_export");
                }
                // It expands in other crates, which see only the root.
                TokenTree::Group(_) if is_exported && before(3) == "macro_rules" => {
                    self.exported_macros.push(before(1));
                    is_exported = false;
                }
                TokenTree::Group(group) => {
                    self.gather(group.stream(), depth + usize::from(before(2) == "mod"));
                }
                _ if is_step(at, "crate") => self.import(&tokens[at + 3]),
                _ if (0..depth).all(|step| is_step(at + 3 * step, "super")) => {
                    self.import(&tokens[at + 3 * depth]);
                }
                _ => {}
            }
        }
    }

    /// Notes the name that follows `crate::`, or the first of each path in a list.
    fn import(&mut self, token: &TokenTree) {
        let TokenTree::Group(list) = token else {
            return self.imported.push(token.to_string());
        };
        let tokens = Vec::from_iter(list.stream());
        for path in tokens.split(|token| token.to_string() == ",") {
            path.iter().take(1).for_each(|first| self.import(first));
        }
    }
}

/// The complaints about `files`, each a path under `src` and its code.
fn wrong_imports(files: &[(String, String)]) -> Vec<String> {
    let scanned = Vec::from_iter(files.iter().map(|(path, code)| {
        let module = path.trim_end_matches(".rs").trim_end_matches("/mod");
        let mut names = Names::default();
        names.gather(code.parse().expect(path), module.split('/').count());
        (path, module.split('/').next().unwrap(), names)
    }));
    let is_macro = |name| {
        scanned
            .iter()
            .any(|(.., names)| names.exported_macros.contains(name))
    };
    let mut complaints = Vec::new();
    for (path, module, names) in &scanned {
        let Some(own) = layer(module) else {
            complaints.push(format!("{path}: add `{module}` to the layers"));
            continue;
        };
        for name in &names.imported {
            match layer(name) {
                Some(other) if other <= own => {}
                Some(_) => complaints.push(format!("{path}: `{name}` is in a higher layer")),
                // `crate::$name!` is how one macro calls an exported one that it is given.
                None if is_macro(name) || name == "$" => {}
                None => complaints.push(format!("{path}: `{name}` comes through the root")),
            }
        }
    }
    complaints
}

fn read_sources(root: &Path, folder: &Path, files: &mut Vec<(String, String)>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.strip_prefix(root).unwrap().to_str().unwrap();
        if path.is_dir() {
            read_sources(root, &path, files);
        } else if name.ends_with(".rs") && name != "lib.rs" {
            files.push((name.replace('\\', "/"), fs::read_to_string(&path).unwrap()));
        }
    }
}

#[test]
fn no_import_runs_the_wrong_way() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../json-core/src");
    let mut files = Vec::new();
    read_sources(&root, &root, &mut files);
    assert!(files.iter().any(|(path, _)| path == "private.rs"));
    let complaints = wrong_imports(&files);
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
}

#[test]
fn each_spelling_of_an_import_is_seen() {
    for (path, code, count) in [
        (
            "text/a.rs",
            "use crate::wire::A; use super::B; use super::super::error::C;",
            0,
        ),
        ("text/a.rs", "/// [`crate::Value`]\npub(crate) fn f() {}", 0),
        ("text/mod.rs", "mod tests { use super::*; }", 0),
        (
            "text/a.rs",
            "#[macro_export] macro_rules! m { () => { $crate::Value } } crate::m!();",
            0,
        ),
        ("text/a.rs", "macro_rules! m { () => { $crate::Error } }", 1),
        ("text/a.rs", "fn f() { g(crate::typed::h()) }", 1),
        (
            "text/a.rs",
            "use crate::{wire::{A, B}, table::C, Options};",
            2,
        ),
        ("text/a.rs", "use crate::__private::A; use crate::*;", 2),
        ("text/a.rs", "use super::super::value::A;", 1),
        (
            "text/mod.rs",
            "mod tests { use super::super::value::A; }",
            1,
        ),
        ("novel.rs", "", 1),
    ] {
        let complaints = wrong_imports(&[(path.into(), code.into())]);
        assert_eq!(complaints.len(), count, "{code}: {complaints:?}");
    }
}
