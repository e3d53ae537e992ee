use json_core::{Decoder, JsonUnmarshal, Result};

fn parse(dec: &mut Decoder<'_>) -> Result<String> {
    dec.unmarshal()
}

#[derive(JsonUnmarshal)]
struct Release {
    //~ mismatched types ... u8
    #[json(unmarshal_with = parse)]
    build: u8,
}

fn main() {}
