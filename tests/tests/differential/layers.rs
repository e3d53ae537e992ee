//! Each module of json-core imports only from its own layer and those below, by their own paths.

use std::fs;
use std::path::{Path, PathBuf};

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

/// A module, a module around it, and whether the first may use a given child of the second.
type InnerRule = (&'static str, &'static str, fn(&str) -> bool);

const INNER_RULES: &[InnerRule] = &[
    // Everything else in `table` is built on the model.
    ("table/model", "table", |child| {
        matches!(child, "model" | "name")
    }),
    // The general step defines what the loop must do, so it does not lean on the loop.
    ("table/read/object", "table/read", |child| {
        !matches!(child, "members" | "unknown")
    }),
];

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

/// The paths that a file uses, from the crate's root, and the macros that it exports, which live there.
#[derive(Default)]
struct Names {
    imported: Vec<PathBuf>,
    exported_macros: Vec<String>,
}

impl Names {
    /// `code` stands in `module`. Doc comments are only literals here.
    fn gather(&mut self, code: TokenStream, module: &Path) {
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
                TokenTree::Group(group) if before(2) == "mod" => {
                    self.gather(group.stream(), &module.join(before(1)));
                }
                TokenTree::Group(group) => self.gather(group.stream(), module),
                _ if is_step(at, "crate") => self.import(Path::new(""), &tokens[at + 3..]),
                _ if is_step(at, "super") && before(3) != "super" => {
                    let steps = (0..)
                        .take_while(|step| is_step(at + 3 * step, "super"))
                        .count();
                    let from = module.ancestors().nth(steps).unwrap();
                    self.import(from, &tokens[at + 3 * steps..]);
                }
                _ => {}
            }
        }
    }

    /// Notes the path, or each of the list of paths, with which `tokens` start.
    fn import(&mut self, from: &Path, tokens: &[TokenTree]) {
        let is_colon = |token: &TokenTree| token.to_string() == ":";
        match tokens {
            [] => {}
            [TokenTree::Group(list), ..] => {
                let tokens = Vec::from_iter(list.stream());
                for path in tokens.split(|token| token.to_string() == ",") {
                    self.import(from, path);
                }
            }
            [name, first, second, rest @ ..] if is_colon(first) && is_colon(second) => {
                self.import(&from.join(name.to_string()), rest);
            }
            [name, ..] => self.imported.push(from.join(name.to_string())),
        }
    }
}

/// The child of `parent` through which `path` leads.
fn child_of<'p>(parent: &str, path: &'p Path) -> Option<&'p str> {
    path.strip_prefix(parent).ok()?.iter().next()?.to_str()
}

/// The complaints about `files`, each a path under `src` and its code.
fn wrong_imports(files: &[(String, String)]) -> Vec<String> {
    let scanned = Vec::from_iter(files.iter().map(|(path, code)| {
        let module = path.trim_end_matches(".rs").trim_end_matches("/mod");
        let mut names = Names::default();
        names.gather(code.parse().expect(path), Path::new(module));
        (path, Path::new(module), names)
    }));
    let is_macro = |name: &str| {
        scanned
            .iter()
            .any(|(.., names)| names.exported_macros.iter().any(|known| known == name))
    };
    let mut complaints = Vec::new();
    for (path, module, names) in &scanned {
        let top = child_of("", module).unwrap();
        let Some(own) = layer(top) else {
            complaints.push(format!("{path}: add `{top}` to the layers"));
            continue;
        };
        for used in &names.imported {
            for (user, parent, may_use) in INNER_RULES {
                let child = child_of(parent, used).filter(|_| module.starts_with(user));
                if let Some(child) = child.filter(|child| !may_use(child)) {
                    complaints.push(format!("{path}: `{user}` may not use `{parent}/{child}`"));
                }
            }
            let name = child_of("", used).unwrap();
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
        (
            "table/model/a.rs",
            "use super::B; pub(in crate::table) struct A;",
            0,
        ),
        (
            "table/model/a.rs",
            "use crate::table::{name::A, raw::B, Read};",
            2,
        ),
        ("table/model/mod.rs", "use super::raw::A;", 1),
        ("table/read/object.rs", "fn f() { super::members::g() }", 1),
        ("table/read/members.rs", "use super::object::A;", 0),
    ] {
        let complaints = wrong_imports(&[(path.into(), code.into())]);
        assert_eq!(complaints.len(), count, "{code}: {complaints:?}");
    }
}
