use json_core::JsonMarshal;

#[derive(JsonMarshal)]
struct Open {
    #[json(embed)]
    rest: json_core::Map,
}

#[derive(JsonMarshal)]
struct Both {
    #[json(embed)]
    first: Open,
    //~ two catch-alls
    #[json(embed)]
    second: Open,
}

fn main() {}
