use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(rename = "user")]
enum User {
    #[json(embed)]
    Guest,
    Member {
        #[json(reject_unknown)]
        name: String,
    },
}

fn main() {}
