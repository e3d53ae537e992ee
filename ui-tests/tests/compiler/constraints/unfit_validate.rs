use json_core::JsonUnmarshal;

fn is_even(_: &u32) -> Result<(), String> {
    Ok(())
}

#[derive(JsonUnmarshal)]
struct User {
    //~ this `validate` function takes a `&u32`
    #[json(validate = is_even)]
    admin: Option<bool>,
}

fn main() {}
