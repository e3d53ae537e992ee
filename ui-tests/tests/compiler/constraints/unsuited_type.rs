use json_core::JsonUnmarshal;

#[derive(JsonUnmarshal)]
struct Name {
    //~ this `range` cannot apply to ... String` ... `len` bounds a string
    #[json(range = 1..=64)]
    name: String,
}

#[derive(JsonUnmarshal)]
struct Size {
    //~ `len` cannot apply to `u32` ... `range` bounds a number
    #[json(len = 1..=100)]
    //~ `len` cannot apply to `u32`
    size: u32,
}

#[derive(JsonUnmarshal)]
struct Share {
    //~ RangeBounds<u8>
    #[json(range = 0.0..=1.0)]
    share: Option<u8>,
}

fn main() {}
