//! Holds a type's schemas to their promises, on seeded inputs and under several options.

use std::any::type_name;
use std::collections::BTreeSet;

use json_core::schema::Generator;
use json_core::{JsonMarshal, JsonSchema, JsonUnmarshalOwned, Options, Result};
use jsonschema::Validator;
use serde_json::Value;
use tests::Random;

use crate::schema::excuses::{Excuse, any_part, with_integers};
use crate::schema::inputs::{SAMPLES, instance, mutate, words};
use crate::schema::llm::assert_is_for_llm;
use crate::schema::published::assert_is_portable;

/// Declares types with all three derives.
macro_rules! described {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, json_core::JsonMarshal, json_core::JsonUnmarshal, json_core::JsonSchema)]
        $item
    )*};
}

/// Judges each type, with the inputs and the further excuses that follow it.
macro_rules! judge {
    ($($type:ty $(: [$($seed:expr),* $(,)?])? $(=> $($excuse:ident)|+)?;)*) => {{
        let mut faults = Vec::new();
        $(faults.extend($crate::schema::judge::Subject::of::<$type>().judge(&[$($($seed),*)?], &[$($($crate::schema::excuses::Excuse::$excuse),+)?]));)*
        assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    }};
}

pub fn theirs(schema: &json_core::Value) -> Value {
    serde_json::from_str(&schema.to_string()).unwrap()
}

/// The validator of a schema, which must itself be valid under the meta-schema.
#[track_caller]
pub fn validator(schema: &Value) -> Validator {
    if let Err(error) = jsonschema::draft202012::meta::validate(schema) {
        panic!("{error} in {schema}");
    }
    jsonschema::draft202012::new(schema).unwrap_or_else(|error| panic!("{error} in {schema}"))
}

fn settings() -> [(&'static str, Options); 7] {
    let new = Options::new;
    [
        ("default", new()),
        ("strict", Options::strict()),
        ("v1", Options::v1()),
        (
            "loose",
            new().allow_loose_values(true).reject_unknown_members(true),
        ),
        (
            "quoted",
            new().stringify_numbers(true).reject_missing_members(true),
        ),
        (
            "sparse",
            new()
                .omit_zero_struct_fields(true)
                .reject_null(true)
                .format_nil_map_as_null(true),
        ),
        (
            "folded",
            Options::strict()
                .match_case_insensitive_names(true)
                .format_duration_as_nano(true),
        ),
    ]
}

#[derive(JsonSchema)]
#[expect(dead_code, reason = "it is only described")]
struct Member<T> {
    member: T,
}

/// What `add` gives, with its definitions.
fn published(
    generator: &Generator,
    add: fn(&mut Generator) -> Result<json_core::Value>,
) -> Result<json_core::Value> {
    let mut generator = generator.clone();
    let mut root = add(&mut generator)?;
    root["$defs"] = generator.definitions().into();
    assert_is_portable(&theirs(&root));
    Ok(root)
}

/// A type, without its generics, so that the judge is compiled once.
pub struct Subject {
    name: &'static str,
    schemas: fn(&Generator) -> [Result<json_core::Value>; 5],
    /// Reads the input, and gives what the value is written as, if it can be written.
    round_trip: fn(&Options, &str) -> Result<Option<String>>,
}

impl Subject {
    pub fn of<T: JsonMarshal + JsonUnmarshalOwned + JsonSchema>() -> Self {
        Self {
            name: type_name::<T>(),
            schemas: |generator| {
                [
                    generator.for_marshal::<T>(),
                    generator.for_unmarshal::<T>(),
                    // Every type can be a member, though only a struct can be the root.
                    generator.for_llm::<Member<T>>(),
                    published(generator, Generator::add_marshal::<T>),
                    published(generator, Generator::add_unmarshal::<T>),
                ]
            },
            round_trip: |options, input| Ok(options.marshal(&options.unmarshal::<T>(input)?).ok()),
        }
    }

    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// Returns the first fault under each set of options.
    pub fn judge(&self, seeds: &[&str], excuses: &[Excuse]) -> Vec<String> {
        let seeds = Vec::from_iter(
            seeds
                .iter()
                .filter_map(|seed| serde_json::from_str::<Value>(seed).ok()),
        );
        let mut is_judged = false;
        let faults = Vec::from_iter(settings().into_iter().filter_map(|(setting, options)| {
            let [Ok(written), Ok(read), llm, Ok(answered), Ok(sent)] =
                (self.schemas)(&Generator::new(&options))
            else {
                // Only a duration has no form under some of these.
                assert!(
                    !options.get_format_duration_as_nano(),
                    "{} has no schema",
                    self.name
                );
                return None;
            };
            is_judged = true;
            let mut trial = Trial::new(
                self,
                &options,
                [&written, &read, &answered].map(theirs),
                &seeds,
                excuses,
            );
            let fault = trial
                .run()
                .and_then(|()| trial.run_published(&theirs(&sent)))
                .and_then(|()| llm.map_or(Ok(()), |llm| trial.run_llm(theirs(&llm))))
                .err()?;
            Some(format!("{} under {setting}: {fault}", self.name))
        }));
        assert!(is_judged, "{} has no schema", self.name);
        faults
    }
}

struct Trial<'a> {
    subject: &'a Subject,
    options: &'a Options,
    /// Of what is written, of what is read, and of what is written as it is published.
    schemas: [Value; 3],
    validators: [Validator; 3],
    corpus: Vec<Value>,
    words: Vec<String>,
    excuses: Vec<Excuse>,
    random: Random,
    accepted: usize,
}

impl<'a> Trial<'a> {
    fn new(
        subject: &'a Subject,
        options: &'a Options,
        schemas: [Value; 3],
        seeds: &[Value],
        excuses: &[Excuse],
    ) -> Self {
        let mut known = BTreeSet::from(["zz".to_string()]);
        seeds.iter().for_each(|seed| words(seed, &mut known));
        let mut random = Random(17);
        let made = schemas[..2]
            .iter()
            .flat_map(|schema| [schema; 12])
            .map(|schema| instance(&mut random, schema, schema, 0));
        let corpus = Vec::from_iter(seeds.iter().cloned().chain(made));
        corpus.iter().for_each(|input| words(input, &mut known));
        let mut excuses = excuses.to_vec();
        excuses.extend([
            Excuse::DuplicateNames,
            Excuse::SpellingOfNumbers,
            Excuse::NumbersInQuotes,
        ]);
        excuses.extend(
            options
                .get_match_case_insensitive_names()
                .then_some(Excuse::IgnoredCase),
        );
        excuses.extend(
            options
                .get_parse_bytes_with_loose_rfc4648()
                .then_some(Excuse::LineBreaksInBytes),
        );
        Self {
            subject,
            options,
            validators: schemas.each_ref().map(validator),
            schemas,
            corpus,
            words: Vec::from_iter(known),
            excuses,
            random,
            accepted: 0,
        }
    }

    fn run(&mut self) -> Result<(), String> {
        let rounds = std::env::var("SCHEMA_ROUNDS").map_or(400, |rounds| rounds.parse().unwrap());
        for input in SAMPLES.iter().cloned().chain(self.corpus.clone()) {
            self.check(input)?;
        }
        for _ in 0..rounds {
            let mut input = self.corpus[self.random.below(self.corpus.len())].clone();
            for _ in 0..=self.random.below(4) / 3 {
                mutate(&mut self.random, &mut input, &self.corpus, &self.words);
            }
            self.check(input)?;
        }
        match self.accepted {
            0 => Err(format!("no input was accepted\n{}", self.schemas[1])),
            _ => Ok(()),
        }
    }

    fn is_excused(&self, input: &Value, error: &json_core::Error) -> bool {
        let fold = |name: &str| {
            name.to_lowercase()
                .to_uppercase()
                .replace(['_', '-'], "")
                .to_lowercase()
        };
        let schema = self.schemas[1].to_string();
        let is_named = |word: &str| schema.contains(&serde_json::to_string(word).unwrap());
        let is_respelled = |name: &str| {
            self.words
                .iter()
                .any(|word| word != name && fold(word) == fold(name) && is_named(word))
        };
        // After a variant has refused `1.0`, another may be taken and fail anywhere.
        let respelled = with_integers(input).to_string();
        (self.excuses.iter()).any(|excuse| excuse.covers(input, error, &is_respelled))
            || (self.subject.round_trip)(self.options, &respelled).is_ok()
    }

    /// Whether two members are merged into one field, so that neither need be valid alone.
    fn is_merged(&self, input: &Value) -> bool {
        let outcome = (self.subject.round_trip)(
            &self.options.clone().allow_duplicate_names(false),
            &input.to_string(),
        );
        outcome.is_err_and(|error| error.kind() == json_core::ErrorKind::DuplicateName)
    }

    fn check(&mut self, input: Value) -> Result<(), String> {
        let ([written, read, answered], is_valid) =
            (&self.schemas, self.validators[1].is_valid(&input));
        match (self.subject.round_trip)(self.options, &input.to_string()) {
            Ok(_) if !is_valid && self.is_merged(&input) => return Ok(()),
            Ok(_) if !is_valid => {
                return Err(format!("{input} is read, but not valid under\n{read}"));
            }
            Err(error) if is_valid && !self.is_excused(&input, &error) => {
                return Err(format!(
                    "{input} is refused ({error:?}), but valid under\n{read}"
                ));
            }
            Err(_) => return Ok(()),
            Ok(None) => {}
            // One that serde_json cannot hold cannot be judged.
            Ok(Some(output)) => match serde_json::from_str::<Value>(&output) {
                Ok(value) if !self.validators[0].is_valid(&value) => {
                    return Err(format!(
                        "{output} is written, but not valid under\n{written}"
                    ));
                }
                Ok(value) if !self.validators[2].is_valid(&value) => {
                    return Err(format!(
                        "{output} is written, but not valid under the published\n{answered}"
                    ));
                }
                value => self
                    .corpus
                    .extend(value.ok().filter(|_| self.accepted.is_multiple_of(4))),
            },
        }
        self.accepted += 1;
        self.corpus.push(input);
        Ok(())
    }

    /// Whatever the schema allows is read.
    fn run_published(&mut self, schema: &Value) -> Result<(), String> {
        self.read_all_valid(schema, |_| false)
    }

    /// Whatever the schema allows is read, if it meets the constraints that are in words there.
    fn run_llm(&mut self, mut root: Value) -> Result<(), String> {
        assert_is_for_llm(&root);
        let mut schema = root["properties"]["member"].take();
        schema["$defs"] = root.get("$defs").cloned().unwrap_or(serde_json::json!({}));
        let schema = &schema;
        let exact = self.validators[1].clone();
        let has_constraints = [" must ", "\"format\""]
            .iter()
            .any(|mark| schema.to_string().contains(mark));
        // The limits of `f32` and `Decimal` are not worth a sentence.
        let is_huge = |part: &Value| part.as_f64().is_some_and(|number| number.abs() > 1e28);
        self.read_all_valid(schema, |input| {
            (has_constraints || any_part(input, &is_huge)) && !exact.is_valid(input)
        })
    }

    fn read_all_valid(
        &mut self,
        schema: &Value,
        is_exempt: impl Fn(&Value) -> bool,
    ) -> Result<(), String> {
        let validator = validator(schema);
        let mut inputs =
            Vec::from_iter((0..60).map(|_| instance(&mut self.random, schema, schema, 0)));
        for mut input in inputs.clone() {
            mutate(&mut self.random, &mut input, &self.corpus, &self.words);
            inputs.push(input);
        }
        inputs.extend(self.corpus.iter().cloned());
        inputs.retain(|input| validator.is_valid(input));
        if inputs.is_empty() {
            return Err(format!("no input was valid under\n{schema}"));
        }
        for input in &inputs {
            if let Err(error) = (self.subject.round_trip)(self.options, &input.to_string())
                && !is_exempt(input)
                && !self.is_excused(input, &error)
            {
                return Err(format!(
                    "{input} is refused ({error:?}), but may be sent under\n{schema}"
                ));
            }
        }
        Ok(())
    }
}
