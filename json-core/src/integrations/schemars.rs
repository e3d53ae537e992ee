//! Gives schemars the schemas of this crate's types, and takes those of serde's types from it.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::{String, ToString};
use core::any::{Any, TypeId, type_name};

use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;

use super::serde::AsSerde;
use crate::options::Options;
use crate::schema::form::Form;
use crate::schema::support::{Ask, Share};
use crate::schema::{Direction, Document, JsonSchema, Purpose, Renderer, Schema, short_name};
use crate::typed::adapter::Own;
use crate::value::Value;

/// Marks a generator that this crate has made, in the place of its `$schema`.
const OUR_GENERATOR: &str = "json-core";

/// Completes the header of an impl of schemars' trait, for `impl_serde`.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_schemars {
    ([$($params:tt)*] $($type_and_clause:tt)*) => {
        const _: () = {
            use $crate::__private::schema::{Ask as __Ask, Cow as __Cow, schemars as __schemars};
            use $crate::adapter::Own as __Own;

            #[automatically_derived]
            impl<$($params)*> __schemars::JsonSchema for $($type_and_clause)* {
                fn schema_name() -> __Cow<'static, str> {
                    <__Ask<__Own, Self> as __schemars::JsonSchema>::schema_name()
                }

                fn schema_id() -> __Cow<'static, str> {
                    <__Ask<__Own, Self> as __schemars::JsonSchema>::schema_id()
                }

                fn json_schema(__generator: &mut __schemars::SchemaGenerator) -> __schemars::Schema {
                    <__Ask<__Own, Self> as __schemars::JsonSchema>::json_schema(__generator)
                }
            }
        };
    };
}

/// Stands for `T` in schemars' definitions, whether or not `T` has the trait itself.
impl<T: JsonSchema + ?Sized> schemars::JsonSchema for Ask<Own, T> {
    fn schema_name() -> Cow<'static, str> {
        short_name(type_name::<T>()).into()
    }

    fn schema_id() -> Cow<'static, str> {
        type_name::<Self>().into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> schemars::Schema {
        // aide asks what is read, even of a response.
        let read = T::__describe(Direction::Unmarshal);
        let is_only_written = matches!(&*read.form, Form::Derived(it) if it.is_only_written);
        let direction = match generator.contract().is_serialize() || is_only_written {
            true => Direction::Marshal,
            false => Direction::Unmarshal,
        };
        published(&Schema::of::<T>(), direction, generator)
    }
}

impl<T: JsonSchema + ?Sized> Ask<Own, T> {
    /// Lets a generator define `T` once, however many types hold one.
    pub fn share(&self) -> Option<Share> {
        Some(|host| {
            let generator = host.downcast_mut::<SchemaGenerator>()?;
            Some(generator.subschema_for::<Self>().to_value().into())
        })
    }
}

/// What to send for a `T`, or under schemars' `for_serialize` what is written, with the default
/// options. A `T` that has no schema gets one that nothing fits, with the reason as its description.
impl<T: JsonSchema> schemars::JsonSchema for AsSerde<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        Ask::<Own, T>::schema_name()
    }

    fn schema_id() -> Cow<'static, str> {
        type_name::<Self>().into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> schemars::Schema {
        Ask::<Own, T>::json_schema(generator)
    }
}

fn published(
    schema: &Schema,
    direction: Direction,
    generator: &mut SchemaGenerator,
) -> schemars::Schema {
    let settings = generator.settings();
    let path = settings.definitions_path.trim_start_matches('#');
    let path = format!("#{}/", path.trim_end_matches('/'));
    let options = Options::new();
    let mut renderer = Renderer::new(&options, Purpose::Published, direction);
    renderer.is_for_schemars = settings.meta_schema.as_deref() == Some(OUR_GENERATOR);
    // An OpenAPI document names every type. A schema that stands alone reads better with few names.
    if path.starts_with("#/components/") {
        renderer.host = Some(generator as &mut dyn Any);
    }
    match renderer.run(schema) {
        Ok(rendered) => added(Document::new(rendered), &path, generator),
        Err(error) => schemars::json_schema!({"description": error.to_string(), "not": {}}),
    }
}

/// Gives the definitions to the generator, and returns the root, which is never a reference.
fn added(mut document: Document, path: &str, generator: &mut SchemaGenerator) -> schemars::Schema {
    document.inline();
    let branches = document.root["anyOf"].as_array();
    if branches.is_some_and(|branches| branches.iter().all(|branch| branch["type"] == "object")) {
        document.root["type"] = "object".into();
    }
    // schemars knows nothing of these names, and must not come to use one itself.
    let (known, mut suffix) = (generator.definitions_mut(), String::from(".json"));
    loop {
        let (root, named) = document.published(path, &suffix);
        let is_free = |(name, schema)| known.get(name).is_none_or(|it| *it == theirs(schema));
        if named.iter().all(is_free) {
            known.extend((named.iter()).map(|(name, schema)| (name.into(), theirs(schema))));
            return theirs(&root).try_into().unwrap_or_default();
        }
        suffix.push('_');
    }
}

/// The bounds of a 128-bit integer are rounded, since serde_json holds no such number.
fn theirs(schema: &Value) -> serde_json::Value {
    serde_json::from_str(&schema.to_string()).unwrap_or_default()
}

impl<T: schemars::JsonSchema + ?Sized> Ask<Own, T> {
    /// The schema of `T`'s serde impls.
    pub fn serde_schema(&self, direction: Direction) -> Option<(TypeId, Schema)> {
        let describe: fn(Direction) -> Schema = described_by_schemars::<T>;
        // Two types may hold each other through `AsSerde`, and neither library would see the cycle.
        let schema = Schema::chosen(false, move |renderer, _| match renderer.is_for_schemars {
            true => Schema::unknown(),
            false => describe(direction),
        });
        Some((typeid::of::<T>(), schema))
    }
}

fn described_by_schemars<T: schemars::JsonSchema + ?Sized>(direction: Direction) -> Schema {
    let mut settings = match direction {
        Direction::Marshal => SchemaSettings::draft2020_12().for_serialize(),
        Direction::Unmarshal => SchemaSettings::draft2020_12().for_deserialize(),
    };
    settings.meta_schema = Some(OUR_GENERATOR.into());
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    if T::inline_schema() {
        schema.remove("title");
    }
    Schema::new(schema.to_value().into())
}
