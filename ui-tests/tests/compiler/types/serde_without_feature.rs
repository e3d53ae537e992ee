use json_core::{JsonMarshal, JsonUnmarshal};

struct Version;

#[derive(JsonMarshal, JsonUnmarshal)]
struct Package {
    //~ ViaSerde ... `serde` feature
    #[json(serde)]
    version: Version,
}

fn main() {}
