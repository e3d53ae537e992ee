//! Turns JSON into what a person might have written.

use json_core::{Decoder, Options};

use crate::Random;

/// Valid `text` with comments between its tokens, each with a number of its own, and with trailing commas.
pub fn with_comments(text: &str, random: &mut Random) -> String {
    const GAPS: [&str; 9] = [
        "/*#*/",
        " /* # \"t\":\"Unit\", */ ",
        "/***#]}\\**/",
        " // # é \"\n",
        "//#,\r\n\t",
        "\n  /* #\n   * // */\n  ",
        "\n\n  // # /*\n\n  ",
        "\n    ",
        " ",
    ];
    let rarity = random.pick(&[1, 2, 8]);
    let mut commented = String::new();
    let mut gap = |commented: &mut String| {
        if random.below(rarity) == 0 {
            *commented += &random
                .pick(&GAPS)
                .replace('#', &commented.len().to_string());
        }
        random.below(3) == 0
    };
    let options = Options::v1();
    let (mut dec, mut start) = (Decoder::from_slice(text, &options), 0);
    let mut is_after_value = false;
    while dec.read_token().expect(text).is_some() {
        // A token comes with the comma or colon before it.
        let mut token = &text[start..dec.offset() as usize];
        start = dec.offset() as usize;
        if token.trim_start().starts_with([',', ':']) {
            gap(&mut commented);
            let separator;
            (separator, token) = token.split_at(token.len() - token.trim_start().len() + 1);
            commented += separator;
        }
        if gap(&mut commented) && is_after_value && token.ends_with([']', '}']) {
            commented.push(',');
            gap(&mut commented);
        }
        commented += token;
        is_after_value = !token.ends_with(['[', '{']);
    }
    gap(&mut commented);
    commented
}
