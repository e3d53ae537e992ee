struct Theirs;

fn main() {
    //~ cannot be written as JSON ... inside `Serde(..)`
    let _ = json_core::marshal(&Theirs);
    //~ cannot be read from JSON ... inside `Serde(..)`
    let _ = json_core::unmarshal::<Theirs>("{}");
}
