use json_core::{JsonMarshal, JsonUnmarshal};

#[derive(JsonMarshal, JsonUnmarshal)]
struct User {
    #[json(embed)]
    //~ `IpAddr` has no members to embed
    address: std::net::IpAddr,
}

fn main() {}
