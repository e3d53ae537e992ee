use json_core::JsonMarshal;

type Name = String;

#[derive(JsonMarshal)]
#[json(tag = "t")]
enum Event {
    //~ has no members to put beside the tag ... content
    Renamed(Name),
}

fn main() {}
