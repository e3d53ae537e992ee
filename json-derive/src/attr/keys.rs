//! Which keys go where, how each is written, and what to say about one that is unknown.

#[derive(Clone, Copy)]
pub enum Site {
    Container,
    Variant,
    Field,
}

/// A key and its usage, which is empty for a bare word.
type Key = (&'static str, &'static str);

const CASE: Key = ("case", r#"`case = "ignore"` or `case = "strict"`"#);
const DEFAULT: Key = ("default", "`default` or `default = expression`");
const RENAME_ALL: Key = (
    "rename_all",
    "`rename_all = \"...\"` with one of `lowercase`, `UPPERCASE`, `PascalCase`, `camelCase`, \
     `snake_case`, `SCREAMING_SNAKE_CASE`, `kebab-case` or `SCREAMING-KEBAB-CASE`",
);

const BOUND: Key = (
    "bound",
    r#"`bound = "T: Trait"` or `bound(marshal = "T: Trait", unmarshal = "T: Trait")`"#,
);
const RENAME: Key = (
    "rename",
    r#"`rename = "name"` or `rename(marshal = "name", unmarshal = "name")`"#,
);
const SCHEMA: Key = (
    "schema",
    r#"`schema(format = "email", "x-order" = 1)`, with each keyword once"#,
);
const WITH: Key = (
    "with",
    r#"`with = "Adapter"`, as in `with = "Vec<Quoted>"`"#,
);

const CONTAINER: &[Key] = &[
    RENAME_ALL,
    CASE,
    ("omitzero", ""),
    ("omitempty", ""),
    ("required", ""),
    DEFAULT,
    ("reject_unknown", ""),
    ("transparent", ""),
    ("text", ""),
    ("from", r#"`from = "Type"`"#),
    ("try_from", r#"`try_from = "Type"`"#),
    ("into", r#"`into = "Type"`"#),
    (
        "validate",
        "`validate = path`, naming a `fn(&Self) -> Result<(), impl Display>`",
    ),
    ("is_zero", "`is_zero = path`, naming a `fn(&Self) -> bool`"),
    BOUND,
    ("crate", "`crate = path`, the path to `json_core`"),
    ("tag", r#"`tag = "name"`"#),
    ("content", r#"`content = "name"`"#),
    ("untagged", ""),
    RENAME,
    (
        "rename_all_fields",
        "`rename_all_fields = \"...\"` with a rule of `rename_all`, such as `camelCase`",
    ),
    ("repr", ""),
    ("reject_null", ""),
    ("loose", ""),
    ("strict", ""),
    SCHEMA,
    ("like_serde", ""),
    ("ignore_serde", ""),
    ("impl_serde", ""),
];

const VARIANT: &[Key] = &[
    (
        "rename",
        r#"`rename = "name"`, `rename = 1`, `rename = true` or `rename(marshal = .., unmarshal = ..)`"#,
    ),
    (
        "alias",
        r#"`alias = "name"`, `alias = 1` or `alias = true`"#,
    ),
    RENAME_ALL,
    ("default", ""),
    ("other", ""),
    ("untagged", ""),
    ("skip", ""),
    ("skip_marshal", ""),
    ("skip_unmarshal", ""),
    WITH,
    BOUND,
];

const FIELD: &[Key] = &[
    RENAME,
    ("alias", r#"`alias = "name"`"#),
    ("skip", ""),
    ("skip_marshal", ""),
    ("skip_unmarshal", ""),
    (
        "omitzero",
        "`omitzero`, or `omitzero = path` naming a `fn(&T) -> bool`",
    ),
    ("omitempty", ""),
    ("string", r#"`string` or `string = "legacy"`"#),
    CASE,
    ("embed", ""),
    ("format", r#"`format = "name"` or `format = Path`"#),
    ("foreign", ""),
    WITH,
    ("serde", ""),
    ("required", ""),
    DEFAULT,
    ("range", "`range = 1..=100`, or any other range of numbers"),
    ("len", "`len = 1..=64`, any other range, or `len = 8`"),
    ("pattern", r#"`pattern = "^[a-z]+$"`"#),
    (
        "validate",
        "`validate = path`, naming a `fn(&T) -> Result<(), impl Display>`",
    ),
    ("message", r#"`message = "what to tell the sender"`"#),
    (
        "marshal_with",
        "`marshal_with = path`, naming a `fn(&T, &mut Encoder<'_>) -> Result<()>`",
    ),
    (
        "unmarshal_with",
        "`unmarshal_with = path`, naming a `fn(&mut Decoder<'de>) -> Result<T>`",
    ),
    (
        "schema_as",
        r#"`schema_as = "Type"` or `schema_as(marshal = "Type", unmarshal = "Type")`"#,
    ),
    SCHEMA,
    ("prefix", r#"`prefix = "text_"`, beside `embed`"#),
    BOUND,
    ("reject_null", ""),
    ("loose", ""),
];

impl Site {
    fn keys(self) -> &'static [Key] {
        match self {
            Self::Container => CONTAINER,
            Self::Variant => VARIANT,
            Self::Field => FIELD,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Container => "a struct or enum",
            Self::Variant => "a variant",
            Self::Field => "a field",
        }
    }

    pub fn find(self, written: &str) -> Option<Key> {
        self.keys().iter().copied().find(|(key, _)| *key == written)
    }

    pub fn explain_unknown(self, written: &str) -> String {
        let here = self.noun();
        if let Some(advice) = advice_for_borrowed_key(written) {
            return format!("unknown attribute `{written}`; {advice}");
        }
        let homes: Vec<_> = [Self::Container, Self::Variant, Self::Field]
            .into_iter()
            .filter(|site| site.find(written).is_some())
            .map(Self::noun)
            .collect();
        if !homes.is_empty() {
            let homes = homes.join(" or on ");
            return format!("`{written}` does not go on {here}; it goes on {homes}");
        }
        if let Some(key) = self.nearest(written) {
            return format!("unknown attribute `{written}`; did you mean `{key}`?");
        }
        let known: Vec<_> = self.keys().iter().map(|(key, _)| *key).collect();
        let known = known.join("`, `");
        format!("unknown attribute `{written}`; {here} takes `{known}`")
    }

    fn nearest(self, written: &str) -> Option<&'static str> {
        let written = written.to_ascii_lowercase();
        self.keys()
            .iter()
            .map(|(key, _)| (strsim::jaro_winkler(&written, key), *key))
            .filter(|(likeness, _)| *likeness > 0.8)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, key)| key)
    }
}

/// What to write in place of a key that serde or Go has.
fn advice_for_borrowed_key(written: &str) -> Option<&'static str> {
    Some(match written {
        "flatten" | "inline" => "write `embed`",
        "unknown" => "write `embed` on a map or a `RawValue` to catch unknown members",
        "deny_unknown_fields" => "write `reject_unknown` on the struct or enum",
        "skip_serializing" => "write `skip_marshal` on a field",
        "skip_deserializing" => "write `skip_unmarshal` on a field",
        "skip_serializing_if" => "write `omitzero`, `omitempty` or `omitzero = path`",
        "serialize_with" => "write `marshal_with = function`, or `with = \"Adapter\"`",
        "deserialize_with" => "write `unmarshal_with = function`, or `with = \"Adapter\"`",
        "borrow" => "remove it: `&str` and `Cow<str>` borrow without being asked",
        "remote" | "getter" => "write `foreign` or `with = \"Adapter\"` on fields of that type",
        "nocase" => "write `case = \"ignore\"`",
        "strictcase" => "write `case = \"strict\"`",
        _ => return None,
    })
}
