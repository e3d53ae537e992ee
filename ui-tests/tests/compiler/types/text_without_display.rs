use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
//~ `Version` ... Display
//~ Version: FromStr
#[json(text)]
struct Version(u8);

fn main() {}
