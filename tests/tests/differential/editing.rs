//! Holds each type to the same value when its text has comments, is cut short, or is edited.

use json_core::patch::update_text;
use json_core::{JsonMarshal, JsonUnmarshalOwned, Options, Result};
use tests::{Pieces, Random, with_comments};

use crate::generate::generate;
use crate::tree::Tree;

const CASES: u64 = 12;
const MOST_CUTS: usize = 80;

/// The calls for one type, each giving what the type writes for the value that it has read.
struct Calls {
    whole: fn(&Options, &str) -> Result<String>,
    streamed: fn(&Options, Pieces<'_>) -> Result<String>,
    partial: fn(&Options, &[u8]) -> Result<String>,
    /// Saves the value of the second text into the first.
    update: fn(&Options, &str, &str) -> Result<String>,
}

pub fn check<T: JsonMarshal + JsonUnmarshalOwned>(template: &str) {
    let calls = Calls {
        whole: |options, text| options.marshal(&options.unmarshal::<T>(text)?),
        streamed: |options, reader| options.marshal(&options.unmarshal_read::<T>(reader)?),
        partial: |options, prefix| options.marshal(&options.unmarshal_partial::<T>(prefix)?),
        update: |options, text, new| update_text(text, &options.unmarshal::<T>(new)?, options),
    };
    let template = Tree::parse(template);
    let cases = std::env::var("JSON_TEST_CASES").map_or(CASES, |cases| cases.parse().unwrap());
    (0..cases).for_each(|seed| check_case(&calls, &template, &mut Random(seed)));
}

fn check_case(calls: &Calls, template: &Tree, random: &mut Random) {
    let options = &Options::new()
        .allow_comments(true)
        .allow_trailing_commas(true);
    let plain = generate(template, random).print(random);
    let expected = (calls.whole)(&Options::new(), &plain).unwrap();
    let commented = with_comments(&plain, random);
    for text in [&plain, &commented] {
        let reader = Pieces(text.as_bytes(), random.pick(&[1, 61]));
        assert_eq!((calls.whole)(options, text).expect(text), expected);
        assert_eq!((calls.streamed)(options, reader).expect(text), expected);
        let ended = format!("{text}\n");
        let whole = (calls.partial)(options, ended.as_bytes());
        assert_eq!(whole.expect(text), expected);
    }

    let text = random.pick(&[&plain, &plain, &commented]).as_bytes();
    let step = 1 + text.len() / MOST_CUTS;
    for prefix in (random.below(step)..text.len())
        .step_by(step)
        .map(|cut| &text[..cut])
    {
        if let Err(error) = (calls.partial)(options, prefix) {
            panic!("{error} in {}", prefix.escape_ascii());
        }
    }

    assert_eq!(
        (calls.update)(options, &commented, &plain).unwrap(),
        commented
    );
    let new = generate(template, random).print(random);
    // Between unrelated arrays, nothing tells where a comment or an unknown member belongs.
    let is_guess = |error: &json_core::Error| error.reason().contains("which element");
    let saved = match (calls.update)(options, &commented, &new) {
        Err(error) if is_guess(&error) => (calls.update)(options, &plain, &new),
        saved => saved,
    };
    let saved = match saved {
        Ok(saved) => saved,
        Err(error) if is_guess(&error) => return,
        // The members of an unknown variant are kept, and may not suit the variant that follows it.
        Err(error) if plain.contains("Novel") && error.message().contains("other members") => {
            return;
        }
        Err(error) => panic!("{error}\nsaving {new}\ninto {plain}"),
    };
    // Not all that is written is read, and members may come in another order.
    let settled = |text: &str| {
        let written = (calls.whole)(options, &(calls.whole)(options, text).unwrap());
        options
            .unmarshal::<json_core::Value>(&written.unwrap())
            .unwrap()
    };
    assert_eq!(settled(&saved), settled(&new), "{saved}");
}
