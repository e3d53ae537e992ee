//! Gives schemars the schemas of this crate's types, and takes those of serde's types from it.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::ToString;
use core::any::{TypeId, type_name};

use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;

use super::serde::AsSerde;
use crate::schema::support::{Ask, DescribesSerde};
use crate::schema::{Direction, JsonSchema, Schema, for_guest, short_name};
use crate::typed::adapter::Own;
use crate::value::{Map, Value};

/// Marks a generator that this crate has made, in the place of its `$schema`.
const OUR_GENERATOR: &str = "json-core";

/// The schema of `T` for the generator's contract, under the default options. It leaves out the
/// `null` that stands for the whole value's zero, so that a struct is an object, as MCP requires.
/// A `T` that has no schema gets one that nothing fits, with the reason as its description.
impl<T: JsonSchema> schemars::JsonSchema for AsSerde<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        short_name(type_name::<T>()).into()
    }

    fn schema_id() -> Cow<'static, str> {
        type_name::<Self>().into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> schemars::Schema {
        let direction = match generator.contract().is_serialize() {
            true => Direction::Marshal,
            false => Direction::Unmarshal,
        };
        let path = generator
            .settings()
            .definitions_path
            .trim_start_matches('#')
            .trim_end_matches('/');
        let are_free = |named: &Map| {
            let known = generator.definitions();
            named
                .iter()
                .all(|(name, schema)| known.get(name).is_none_or(|known| *known == theirs(schema)))
        };
        let is_ours = generator.settings().meta_schema.as_deref() == Some(OUR_GENERATOR);
        match for_guest(
            &Schema::of::<T>(),
            direction,
            is_ours,
            &format!("#{path}/"),
            &are_free,
        ) {
            Ok((root, named)) => {
                let named = named
                    .iter()
                    .map(|(name, schema)| (name.into(), theirs(schema)));
                generator.definitions_mut().extend(named);
                theirs(&root).try_into().unwrap_or_default()
            }
            Err(error) => schemars::json_schema!({"description": error.to_string(), "not": {}}),
        }
    }
}

/// The bounds of a 128-bit integer are rounded, since serde_json holds no such number.
fn theirs(schema: &Value) -> serde_json::Value {
    serde_json::from_str(&schema.to_string()).unwrap_or_default()
}

impl<T: schemars::JsonSchema + ?Sized> DescribesSerde for Ask<Own, T> {
    fn serde_schema(&self, direction: Direction) -> Option<(TypeId, Schema)> {
        let describe: fn(Direction) -> Schema = described_by_schemars::<T>;
        // Two types may hold each other through `AsSerde`, and neither library would see the cycle.
        let schema = Schema::chosen(false, move |setting| match setting.is_for_schemars {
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
