use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct Server {
    #[json(default = "default_host")]
    host: String,
}

fn main() {}
