use json_core::JsonUnmarshal;

//~ lifetime may not live long enough
#[derive(JsonUnmarshal)]
#[ui_tests::replace_with(struct User<'a> { name: &'static str, nick: &'a str })]
struct User<'a> {
    name: &'a str,
    nick: &'a str,
}

fn main() {}
