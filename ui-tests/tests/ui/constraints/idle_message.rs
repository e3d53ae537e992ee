use json_core::JsonUnmarshal;

#[derive(JsonUnmarshal)]
struct Signup {
    #[json(message = "choose another name")]
    name: String,
}

fn main() {}
