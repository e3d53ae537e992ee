use json_core::JsonMarshal;

struct Quoted;

#[derive(JsonMarshal)]
struct User {
    //~ the adapter `Quoted` cannot write `u8`
    #[json(with = "Vec<Quoted>")]
    ids: Vec<u8>,
}

fn main() {}
