use json_core::JsonMarshal;

#[derive(JsonMarshal)]
struct Author {
    id: u8,
}

#[derive(JsonMarshal)]
struct Book {
    id: u8,
}

#[derive(JsonMarshal)]
struct Listing<T> {
    price: T,
    #[json(embed)]
    author: Author,
    //~ same depth are named "id"
    #[json(embed)]
    book: Book,
}

fn main() {}
