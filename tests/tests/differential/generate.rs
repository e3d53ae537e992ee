//! Makes valid input from templates, which are JSON with these additions:
//!
//! | Template | Gives |
//! |---|---|
//! | `"$name"` | what the template of that name gives |
//! | `["\|", a, b]` | one of `a` and `b`; the first must not recurse |
//! | `["*", a]` | an array of any number of `a` |
//! | `{"name?": a}` | the member, or nothing |
//! | `{"...": a}` | the members of the object that `a` gives |

use std::collections::BTreeMap;
use std::sync::LazyLock;

use tests::Random;

use crate::models;
use crate::tree::Tree;

/// Beyond this depth, whatever may be left out is.
const MAX_DEPTH: usize = 7;

const SCALARS: &str = r#"{
    "bool": ["|", true, false],
    "uint": ["|", 0, 0, 1, 7, 13, 255],
    "int": ["|", 0, 7, -1, 12345678, -9223372036854775808],
    "float": ["|", 0, -0.0, 1.5, 2, 1e21, 0.30000000000000004],
    "text": ["|", "", "x", "null", "<é\u2028>", "\"t\":\"Unit\"\\", "{[", "a text that is longer than two vectors are"],
    "any": ["|", null, "$text", "$float", "$bool", ["*", "$any"], {"t?": "Named", "a?": "$any", "z?": "$any"}],
    "unknown": {"other?": "$any", "?": "$any", "é~/?": "$any"}
}"#;

static TEMPLATES: LazyLock<BTreeMap<String, Tree>> = LazyLock::new(|| {
    let groups = [SCALARS, models::TEMPLATES, &models::wide_templates()].map(Tree::parse);
    groups.into_iter().flat_map(members).collect()
});

fn members(tree: Tree) -> Vec<(String, Tree)> {
    match tree {
        Tree::Object(members) => members,
        other => panic!("{other:?} is not an object"),
    }
}

pub fn generate(template: &Tree, random: &mut Random) -> Tree {
    let tenths_present = random.pick(&[1, 5, 8, 10]);
    let mut generator = Generator {
        random,
        tenths_present,
    };
    generator.expand(template, 0)
}

struct Generator<'a> {
    random: &'a mut Random,
    tenths_present: usize,
}

impl Generator<'_> {
    fn expand(&mut self, template: &Tree, depth: usize) -> Tree {
        let is_deep = depth >= MAX_DEPTH;
        match template {
            Tree::Scalar(text) => match text.strip_prefix("\"$") {
                Some(name) => self.expand(&TEMPLATES[name.trim_end_matches('"')], depth),
                None => template.clone(),
            },
            Tree::Array(parts) => match &parts[..] {
                [Tree::Scalar(mark), choices @ ..] if mark == r#""|""# => {
                    let choice = self.random.below(if is_deep { 1 } else { choices.len() });
                    self.expand(&choices[choice], depth)
                }
                [Tree::Scalar(mark), element] if mark == r#""*""# => {
                    let len = self.random.below(if is_deep { 1 } else { 4 });
                    Tree::Array((0..len).map(|_| self.expand(element, depth + 2)).collect())
                }
                _ => Tree::Array(parts.iter().map(|p| self.expand(p, depth + 1)).collect()),
            },
            Tree::Object(templates) => {
                let mut object = Vec::new();
                for (name, value) in templates {
                    let name = match name.strip_suffix('?') {
                        Some(_) if is_deep || self.random.below(10) >= self.tenths_present => {
                            continue;
                        }
                        optional => optional.unwrap_or(name),
                    };
                    match name {
                        "..." => object.extend(members(self.expand(value, depth))),
                        _ => object.push((name.into(), self.expand(value, depth + 2))),
                    }
                }
                Tree::Object(object)
            }
        }
    }
}
