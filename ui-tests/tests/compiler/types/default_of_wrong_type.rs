use json_core::JsonUnmarshal;

#[derive(JsonUnmarshal)]
struct Server {
    //~ expected `u16`
    #[json(default = true)]
    port: u16,
}

fn main() {}
