use json_core::JsonMarshal;

#[derive(JsonMarshal)]
#[json(untagged)]
enum Id {
    Number(u8),
}

#[derive(JsonMarshal)]
struct User {
    //~ give the enum a `tag`
    #[json(embed)]
    id: Id,
}

fn main() {}
