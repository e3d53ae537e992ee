use json_core::JsonUnmarshal;

#[derive(JsonUnmarshal)]
struct Author {
    #[json(rename = "id")]
    author_id: u8,
}

#[derive(JsonUnmarshal)]
struct Book {
    #[json(rename = "id")]
    book_id: u8,
}

#[derive(JsonUnmarshal)]
struct Listing<'a> {
    title: &'a str,
    #[json(embed)]
    author: Author,
    //~ same depth are named "id"
    #[json(embed)]
    book: Option<Box<Book>>,
}

fn main() {}
