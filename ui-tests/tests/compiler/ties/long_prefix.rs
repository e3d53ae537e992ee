use json_core::JsonMarshal;

#[derive(JsonMarshal)]
struct Inner {
    name: u8,
}

#[derive(JsonMarshal)]
struct Outer {
    id: u8,
    //~ a name and its prefixes take more than 512 bytes
    #[json(embed, prefix = "prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_\
prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_\
prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_\
prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_\
prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_\
prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_\
prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_prefix_")]
    inner: Inner,
}

fn main() {}
