use json_core::JsonUnmarshal;

type RawValue = json_core::Map<u8>;

//~ mismatched types
#[derive(JsonUnmarshal)]
enum Event {
    #[json(other)]
    Unknown(RawValue),
}

fn main() {}
