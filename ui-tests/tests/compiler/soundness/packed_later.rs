use json_core::JsonMarshal;

//~ packed struct is unaligned
#[derive(JsonMarshal)]
#[ui_tests::replace_with(#[repr(packed)] struct Header { kind: u8, len: u32 })]
struct Header {
    kind: u8,
    len: u32,
}

fn main() {}
