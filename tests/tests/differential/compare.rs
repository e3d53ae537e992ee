//! Reads, merges and writes each case in every way, and holds the outcomes equal.

use std::fmt::Debug;
use std::io::Read;

use json_core::{ErrorKind, JsonMarshal, JsonUnmarshalOwned, Options, Result};
use tests::{Pieces, Random, position};

use crate::generate::generate;
use crate::mutate::{damage, mutate, pad};
use crate::settings::random_options;
use crate::tree::Tree;

/// The cases for each type, unless `JSON_TEST_CASES` gives another number.
const CASES: u64 = 300;

/// A value of any type under test, so that the comparisons are compiled once.
pub trait Subject: Debug {
    fn merge(&mut self, options: &Options, input: Input<'_>) -> Result<()>;
    fn reuse(&mut self, options: &Options, text: &[u8]) -> Result<()>;
    fn write(&self, options: &Options, streams: bool) -> Result<String>;
}

impl<T: JsonMarshal + JsonUnmarshalOwned + Debug> Subject for T {
    fn merge(&mut self, options: &Options, input: Input<'_>) -> Result<()> {
        match input {
            Input::Slice(text) => options.unmarshal_into(text, self),
            Input::Reader(reader) => options.unmarshal_read_into(reader, self),
        }
    }

    fn reuse(&mut self, options: &Options, text: &[u8]) -> Result<()> {
        options.unmarshal_reusing(text, self)
    }

    fn write(&self, options: &Options, streams: bool) -> Result<String> {
        if !streams {
            return options.marshal(self);
        }
        let mut output = Vec::new();
        options.marshal_write(&mut output, self)?;
        Ok(String::from_utf8(output).unwrap())
    }
}

pub enum Input<'a> {
    Slice(&'a [u8]),
    Reader(&'a mut dyn Read),
}

type Reading = fn(&Options, Input<'_>) -> Result<Box<dyn Subject>>;

fn read<T: Subject + JsonUnmarshalOwned + 'static>(
    options: &Options,
    input: Input<'_>,
) -> Result<Box<dyn Subject>> {
    Ok(Box::new(match input {
        Input::Slice(text) => options.unmarshal::<T>(text)?,
        Input::Reader(reader) => options.unmarshal_read(reader)?,
    }))
}

/// Compares every way on seeded cases of `T`, whose valid inputs `template` describes.
pub fn check<T: JsonMarshal + JsonUnmarshalOwned + Debug + 'static>(template: &str) {
    check_cases(std::any::type_name::<T>(), read::<T>, template);
    crate::editing::check::<T>(template);
}

fn check_cases(name: &str, read: Reading, template: &str) {
    let template = Tree::parse(template);
    let cases = std::env::var("JSON_TEST_CASES").map_or(CASES, |cases| cases.parse().unwrap());
    let mut accepted = 0;
    let mut used = None;
    for seed in 0..cases {
        let random = &mut Random(seed);
        let mut case = Case {
            name,
            read,
            seed,
            options: Options::new(),
            inputs: vec![generate(&template, random).print(random).into()],
        };
        if seed % 8 == 0 {
            case.compare(random).expect("the template's input is valid");
            case.compare_reuse(&mut used);
            continue;
        }
        case.options = random_options(random);
        case.inputs = Vec::from_iter((0..=random.below(2)).map(|_| input(&template, random)));
        case.compare_reuse(&mut used);
        let Some(output) = case.compare(random) else {
            continue;
        };
        accepted += 1;
        // This is the input that suits the options best.
        case.inputs = vec![output.into()];
        case.compare(random);
    }
    let expected = cases / 10..cases * 8 / 10;
    assert!(expected.contains(&accepted), "{name}: {accepted} accepted");
}

fn input(template: &Tree, random: &mut Random) -> Vec<u8> {
    let mut tree = generate(template, random);
    for _ in 0..random.pick(&[0, 0, 1, 1, 2, 4]) {
        mutate(&mut tree, random);
    }
    let mut text = tree.print(random).into_bytes();
    if random.below(10) == 0 {
        damage(&mut text, random);
    }
    pad(&mut text, random);
    text
}

struct Case<'a> {
    name: &'a str,
    read: Reading,
    seed: u64,
    options: Options,
    /// A value to read, and others to merge into it.
    inputs: Vec<Vec<u8>>,
}

impl Case<'_> {
    /// Returns the output, if all was read and written.
    fn compare(&self, random: &mut Random) -> Option<String> {
        let general = self.options.clone().__general_paths_only();
        let value = self.read_all(&general, None);
        let expected = outcome(&value);
        let odd = random.pick(&[3, 7, 17, 61, 4099]);
        for (paths, options, piece) in [
            ("fast", &self.options, None),
            ("fast", &self.options, Some(1)),
            ("fast", &self.options, Some(odd)),
            ("general", &general, Some(random.pick(&[1, odd]))),
        ] {
            assert_eq!(
                outcome(&self.read_all(options, piece)),
                expected,
                "{paths} paths on pieces of {piece:?}, against general paths on a slice"
            );
        }
        written_alike(&*value.ok()?, &self.options).ok()
    }

    /// Reads each input over what all the earlier cases left, failed ones too.
    fn compare_reuse(&self, used: &mut Option<Box<dyn Subject>>) {
        for options in [&self.options, &Options::new()] {
            for text in &self.inputs {
                let fresh = (self.read)(options, Input::Slice(text));
                let Some(value) = used else {
                    *used = fresh.ok();
                    continue;
                };
                let before = format!("{value:?}");
                let reused = value.reuse(options, text).map(|()| value);
                assert_eq!(outcome(&reused), outcome(&fresh), "over {before}");
            }
        }
    }

    fn read_all(&self, options: &Options, piece: Option<usize>) -> Result<Box<dyn Subject>> {
        let mut value: Option<Box<dyn Subject>> = None;
        for text in &self.inputs {
            let mut reader = piece.map(|size| Pieces(text, size));
            let input = match &mut reader {
                Some(reader) => Input::Reader(reader),
                None => Input::Slice(text),
            };
            match &mut value {
                Some(value) => value.merge(options, input)?,
                None => value = Some((self.read)(options, input)?),
            }
        }
        Ok(value.unwrap())
    }
}

/// Names the case, whether an assertion failed or the library panicked.
impl Drop for Case<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}, seed {}, {:?}", self.name, self.seed, self.options);
            if self.options.get_marshalers().is_some() {
                eprintln!("with registered functions");
            }
            for input in &self.inputs {
                eprintln!("input: b\"{}\"", input.escape_ascii());
            }
        }
    }
}

/// Writes `value` by both paths, to a string and to a writer, which must all agree.
pub fn written_alike(value: &dyn Subject, options: &Options) -> Result<String> {
    let general = options.clone().__general_paths_only();
    let expected = value.write(&general, false);
    for (paths, options, streams) in [
        ("fast", options, false),
        ("fast", options, true),
        ("general", &general, true),
    ] {
        assert_eq!(
            value.write(options, streams).as_ref().map_err(position),
            expected.as_ref().map_err(position),
            "{paths} paths (to a writer: {streams}), against general paths to a string"
        );
    }
    expected
}

fn outcome(result: &Result<impl Debug>) -> String {
    format!("{:?}", result.as_ref().map_err(position))
}

/// Reads `input` by both paths, from a slice and from readers, which must all agree.
#[track_caller]
pub fn read_alike<T: JsonUnmarshalOwned + Debug>(options: &Options, input: &str) -> Result<T> {
    let general = options.clone().__general_paths_only();
    let expected = general.unmarshal::<T>(input);
    let mut others = vec![options.unmarshal::<T>(input)];
    for (options, size) in [(options, 1), (options, 61), (&general, 7)] {
        others.push(options.unmarshal_read(Pieces(input.as_bytes(), size)));
    }
    for other in others {
        assert_eq!(outcome(&other), outcome(&expected), "{input:.400}");
    }
    expected
}

/// The value that every way reads from `input`, under the default options.
#[track_caller]
pub fn value_of<T: JsonUnmarshalOwned + Debug>(input: &str) -> T {
    read_alike(&Options::new(), input).expect(input)
}

/// The kind and pointer of the error that every way gives for `input`.
#[track_caller]
pub fn refusal<T: JsonUnmarshalOwned + Debug>(
    options: &Options,
    input: &str,
) -> (ErrorKind, String) {
    let error = read_alike::<T>(options, input).expect_err(input);
    (error.kind(), error.pointer().to_string())
}
