use json_core::JsonUnmarshal;

//~ mismatched types
#[derive(JsonUnmarshal)]
#[ui_tests::replace_with(struct User { id: Box<u8> })]
struct User {
    id: u8,
}

fn main() {}
