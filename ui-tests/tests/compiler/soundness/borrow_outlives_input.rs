use json_core::JsonUnmarshal;

#[derive(JsonUnmarshal)]
struct User<'a> {
    name: &'a str,
}

fn main() {
    let user: User<'_> = {
        let input = String::from("{}");
        //~ does not live long enough
        json_core::unmarshal(&input).unwrap()
    };
    println!("{}", user.name);
}
