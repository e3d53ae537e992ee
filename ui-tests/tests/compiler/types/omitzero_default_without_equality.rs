use json_core::JsonMarshal;

#[derive(JsonMarshal)]
struct Port(u16);

#[derive(JsonMarshal)]
struct Server {
    #[json(omitzero, default = Port(80))]
    //~ PartialEq
    port: Port,
}

fn main() {}
