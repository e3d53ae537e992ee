use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct Search {
    #[json(omitempty, default = vec![".".into()])]
    paths: Vec<String>,
}

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(omitempty)]
struct Server {
    #[json(default = Some(80))]
    port: Option<u16>,
}

fn main() {}
