use json_core::JsonUnmarshal;

//~ pattern
#[derive(JsonUnmarshal)]
#[ui_tests::replace_with(struct User { id: u8, name: String })]
struct User {
    id: u8,
}

fn main() {}
