//! A merge patch that changes the variant never zeroes a member that it does not name.

use json_core::patch::merge_typed;
use json_core::{ErrorKind, JsonMarshal, JsonUnmarshal, Options};

#[derive(Clone, Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Named {
    id: u8,
}

#[derive(Clone, Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(tag = "t")]
enum Internal {
    A { id: u8, x: u8 },
    B { id: u8, y: u8 },
    C(Named),
}

#[derive(Clone, Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(tag = "t", content = "c")]
enum Adjacent {
    A(u8),
    B(u8),
}

#[test]
fn a_member_that_both_variants_have_must_be_named() {
    let held = Internal::A { id: 7, x: 1 };
    for patch in [r#"{"t":"B","y":1}"#, r#"{"t":"C"}"#] {
        let mut value = held.clone();
        let error = merge_typed(patch, &mut value, &Options::new()).unwrap_err();
        assert_eq!(
            (error.missing_members(), &value),
            (&["id".to_string()][..], &held)
        );
    }
    let mut value = held;
    merge_typed(r#"{"t":"B","id":7}"#, &mut value, &Options::new()).unwrap();
    assert_eq!(value, Internal::B { id: 7, y: 0 });

    let error = merge_typed(r#"{"t":"B"}"#, &mut Adjacent::A(7), &Options::new()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MissingMember);
}
