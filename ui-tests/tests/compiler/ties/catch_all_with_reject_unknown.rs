use json_core::JsonUnmarshal;

type Rest = json_core::Map;

#[derive(JsonUnmarshal)]
#[json(reject_unknown)]
struct User {
    //~ `reject_unknown` can never apply
    #[json(embed)]
    rest: Rest,
}

fn main() {}
