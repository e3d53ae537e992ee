//! Hand-written impls, adapters and formats, functions, and types that have only one direction.

use std::borrow::Cow;
use std::marker::PhantomData;

use json_core::adapter::{MarshalAs, UnmarshalAs};
use json_core::format::{Format, MarshalFormat, UnmarshalFormat};
use json_core::schema::{self, Direction, FormatSchema, Generator, Schema, SchemaAs};
use json_core::{
    Decoder, Encoder, Error, ErrorKind, JsonMarshal, JsonSchema, JsonUnmarshal, Kind, Marshalers,
    Options, Result, json,
};

/// One string, or an array of them.
#[derive(Clone, Debug, PartialEq)]
struct Audience(Vec<String>);

impl JsonMarshal for Audience {
    fn marshal_json(&self, enc: &mut Encoder<'_>) -> Result<()> {
        match &self.0[..] {
            [only] => enc.marshal(only),
            all => enc.marshal(all),
        }
    }
}

impl<'de> JsonUnmarshal<'de> for Audience {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
        match dec.peek_kind()? {
            Some(Kind::String) => Ok(Self(vec![dec.unmarshal()?])),
            _ => dec.unmarshal().map(Self),
        }
    }

    fn json_zero() -> Option<Self> {
        Some(Self(Vec::new()))
    }
}

impl JsonSchema for Audience {
    fn json_schema(_: Direction) -> Schema {
        Schema::any_of([Schema::of::<String>(), Schema::of::<Vec<String>>()]).with_zero()
    }
}

struct YesNo;

impl MarshalAs<bool> for YesNo {
    fn marshal_as(value: &bool, enc: &mut Encoder<'_>) -> Result<()> {
        enc.marshal(if *value { "yes" } else { "no" })
    }
}

impl<'de> UnmarshalAs<'de, bool> for YesNo {
    fn unmarshal_as(dec: &mut Decoder<'de>) -> Result<bool> {
        match &*dec.unmarshal::<String>()? {
            answer @ ("yes" | "no") => Ok(answer == "yes"),
            _ => Err(Error::new(ErrorKind::InvalidValue, "expected yes or no")),
        }
    }
}

impl SchemaAs<bool> for YesNo {
    fn schema_as(_: Direction) -> Schema {
        Schema::new(json!({"type": "string", "enum": ["yes", "no"]}))
    }
}

struct Bit;

impl Format for Bit {}

impl MarshalFormat<Bit> for bool {
    fn marshal_format(&self, enc: &mut Encoder<'_>) -> Result<()> {
        enc.marshal(&u8::from(*self))
    }
}

impl<'de> UnmarshalFormat<'de, Bit> for bool {
    fn unmarshal_format(dec: &mut Decoder<'de>) -> Result<Self> {
        dec.unmarshal::<u8>().map(|bit| bit != 0)
    }
}

impl FormatSchema<Bit> for bool {
    fn format_schema(_: Direction) -> Schema {
        Schema::of::<u8>()
    }
}

fn write_len(text: &str, enc: &mut Encoder<'_>) -> Result<()> {
    enc.marshal(&(text.len() as u16))
}

fn read_dashes(dec: &mut Decoder<'_>) -> Result<String> {
    dec.unmarshal::<u8>().map(|len| "-".repeat(len.into()))
}

fn read_maybe(dec: &mut Decoder<'_>) -> Result<Option<u8>> {
    dec.unmarshal()
}

described! {
    struct Custom {
        audience: Audience,
        #[json(with = "YesNo")]
        answer: bool,
        #[json(with = "Vec<YesNo>")]
        answers: Vec<bool>,
        #[json(format = Bit)]
        light: bool,
        #[json(format = Bit)]
        lights: Vec<Option<bool>>,
    }

    struct Functions {
        #[json(marshal_with = write_len, unmarshal_with = read_dashes, schema_as(marshal = "u16", unmarshal = "u8"))]
        dashes: String,
        #[json(unmarshal_with = read_maybe, schema_as = "u8")]
        maybe: Option<u8>,
    }

    struct Generic<T> {
        v: T,
    }
}

#[test]
fn hand_written_schemas() {
    judge! { Custom; Functions; Generic<Audience>; }
}

#[test]
fn code_with_no_schema_allows_anything() {
    #[derive(JsonMarshal, JsonSchema)]
    struct Report {
        #[json(marshal_with = write_len)]
        text: String,
        #[json(foreign)]
        version: semver::Version,
        id: u64,
    }

    let properties = &schema::for_marshal::<Report>().unwrap()["properties"];
    assert_eq!(
        (&properties["text"], &properties["version"]),
        (&json!(true), &json!(true))
    );
    let functions =
        Marshalers::new().with(|enc: &mut Encoder<'_>, id: &u64| enc.marshal(&id.to_string()));
    let generator = Generator::new(&Options::new().marshalers(functions));
    assert_eq!(
        generator.for_marshal::<Report>().unwrap()["properties"]["id"],
        true
    );
}

#[test]
fn a_type_needs_no_schema_for_a_way_that_it_never_goes() {
    #[derive(Clone)]
    struct Secret;

    #[derive(Clone, JsonMarshal, JsonSchema)]
    #[json(into = "bool")]
    struct Masked(Secret);

    impl From<Masked> for bool {
        fn from(_: Masked) -> Self {
            true
        }
    }

    assert_eq!(schema::for_marshal::<Masked>().unwrap()["type"], "boolean");
    let error = schema::for_unmarshal::<Masked>().unwrap_err();
    assert!(error.reason().ends_with("Secret` has no schema"), "{error}");
}

#[test]
fn borrowed_and_generic_types_need_no_annotation() {
    trait Table {
        type Id;
    }

    impl Table for () {
        type Id = bool;
    }

    #[derive(JsonMarshal, JsonUnmarshal, JsonSchema)]
    struct Row<'a, T: Table, const N: usize> {
        name: &'a str,
        #[json(default = "x".into())]
        note: Cow<'a, str>,
        id: T::Id,
        #[json(format = "hex")]
        hash: [u8; N],
        table: PhantomData<T>,
    }

    let schema = schema::for_unmarshal::<Row<'_, (), 2>>().unwrap();
    assert_eq!(schema["properties"]["note"]["default"], "x");
    assert_eq!(
        schema["properties"]["id"]["type"],
        json!(["boolean", "null"])
    );
    assert_eq!(schema["properties"]["hash"]["pattern"], "^[0-9a-fA-F]{4}$");
}

#[test]
fn a_schema_that_refers_to_itself_needs_a_name() {
    struct List<const IS_NAMED: bool>;

    impl<const IS_NAMED: bool> JsonSchema for List<IS_NAMED> {
        fn json_schema(_: Direction) -> Schema {
            let schema = Schema::array_of(Schema::of::<Self>());
            if IS_NAMED {
                schema.named("List")
            } else {
                schema
            }
        }
    }

    assert_eq!(
        schema::for_marshal::<List<true>>().unwrap()["items"],
        json!({"$ref": "#"})
    );
    let error = schema::for_unmarshal::<List<false>>().unwrap_err();
    assert!(error.hint().unwrap().contains("Schema::named"), "{error}");
}
