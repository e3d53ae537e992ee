use json_core::JsonMarshal;

#[derive(JsonMarshal)]
struct Flag(bool);

#[derive(JsonMarshal)]
struct User {
    //~ `string` applies to numbers
    #[json(string)]
    admin: Flag,
}

fn main() {}
