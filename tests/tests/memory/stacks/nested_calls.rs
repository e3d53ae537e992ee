//! Impls that make a call of their own at each level. All those calls share one budget.

use json_core::{
    Decoder, Encoder, Error, JsonMarshal, JsonUnmarshal, RawValue, Result, Value, from_value,
    to_value, unmarshal,
};

use super::{ARRAYS, deepest, nest, on_each_stack, unless_too_deep};

#[test]
fn through_a_value() {
    #[derive(JsonUnmarshal)]
    #[json(try_from = "Value")]
    struct Tree(Vec<Tree>);

    impl TryFrom<Value> for Tree {
        type Error = Error;

        fn try_from(value: Value) -> Result<Self> {
            from_value(value).map(Self)
        }
    }

    impl JsonMarshal for Tree {
        fn marshal_json(&self, enc: &mut Encoder<'_>) -> Result<()> {
            enc.marshal(&to_value(&self.0)?)
        }
    }

    on_each_stack(|| {
        deepest(1000, |depth| {
            let tree = unless_too_deep(unmarshal::<Tree>(&nest(ARRAYS, depth)));
            tree.is_some_and(|tree| unless_too_deep(json_core::marshal(&tree)).is_some())
        });
    });
}

#[test]
fn through_raw_text_with_the_error_reworded() {
    struct Tree(#[expect(dead_code)] Vec<Tree>);

    impl<'de> JsonUnmarshal<'de> for Tree {
        fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
            let raw: RawValue = dec.unmarshal()?;
            let branches = unmarshal(raw.as_str()).map_err(|_| Error::custom("not a tree"))?;
            Ok(Self(branches))
        }
    }

    on_each_stack(|| {
        deepest(1000, |depth| {
            unless_too_deep(unmarshal::<Tree>(&nest(ARRAYS, depth))).is_some()
        });
    });
}

#[test]
fn without_end() {
    struct Again;

    impl<'de> JsonUnmarshal<'de> for Again {
        fn unmarshal_json(_: &mut Decoder<'de>) -> Result<Self> {
            unmarshal("1")
        }
    }

    impl JsonMarshal for Again {
        fn marshal_json(&self, enc: &mut Encoder<'_>) -> Result<()> {
            enc.marshal(&json_core::marshal(self)?)
        }
    }

    on_each_stack(|| {
        assert!(unless_too_deep(unmarshal::<Again>("1")).is_none());
        assert_eq!(unless_too_deep(json_core::marshal(&Again)), None);
        assert_eq!(unmarshal::<Vec<u16>>("[1]").unwrap(), [1]);
    });
}
