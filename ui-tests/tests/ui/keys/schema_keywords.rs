use json_core::JsonMarshal;

#[derive(JsonMarshal)]
#[json(schema = "email")]
struct Signup {
    #[json(schema(format))]
    email: String,
    #[json(schema(format = "uri", "format" = "email"))]
    site: String,
    #[json(skip, schema(format = "uuid"))]
    id: String,
}

fn main() {}
