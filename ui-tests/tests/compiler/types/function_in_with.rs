use json_core::{Encoder, JsonMarshal, Result};

fn show(value: &u8, enc: &mut Encoder<'_>) -> Result<()> {
    enc.marshal(&value.to_string())
}

#[derive(JsonMarshal)]
struct Release {
    //~ for a function, write `marshal_with = path`
    #[json(with = "show")]
    build: u8,
}

fn main() {}
