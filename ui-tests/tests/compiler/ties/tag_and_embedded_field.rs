use json_core::JsonMarshal;

#[derive(JsonMarshal)]
struct Click {
    kind: u8,
}

#[derive(JsonMarshal)]
//~ same name as an enum's tag, "kind"
#[json(tag = "kind")]
enum Event {
    Click(Click),
}

fn main() {}
