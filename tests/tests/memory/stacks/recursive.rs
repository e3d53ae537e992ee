//! Recursive types, as deep as the options allow.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use json_core::{
    Decoder, Encoder, JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned, Options, Result, Spanned,
    stream,
};

use super::{ARRAYS, Nesting, OBJECTS, deepest, nest, on_each_stack, unless_too_deep};

/// Every call gives a value or `TooDeep`, and a value can be merged into, written and dropped.
fn check<T: JsonMarshal + JsonUnmarshalOwned>(nesting: Nesting) {
    let options = Options::new();
    deepest(1024, |depth| {
        let input = nest(nesting, depth);
        unless_too_deep(options.unmarshal_read::<T>(input.as_bytes()));
        unless_too_deep(
            stream::values::<T>(input.as_bytes(), &options)
                .next()
                .unwrap(),
        );
        unless_too_deep(options.unmarshal_at::<T>(&format!("[{input}]"), "/0"));
        if let Err(errors) = options.unmarshal_all::<T>(&input) {
            unless_too_deep::<()>(Err(errors[0].clone()));
        }
        let Some(mut value) = unless_too_deep(options.unmarshal::<T>(&input)) else {
            return false;
        };
        match options.unmarshal_into(&input, &mut value) {
            // A serde type takes no object that way.
            Err(error) if error.kind() == json_core::ErrorKind::Unsupported => {}
            merged => drop(unless_too_deep(merged)),
        }
        unless_too_deep(options.marshal(&value));
        unless_too_deep(Options::v1().multiline(true).marshal(&value));
        true
    });
    let unlimited = options.max_depth(usize::MAX);
    assert!(unless_too_deep(unlimited.unmarshal::<T>(&nest(nesting, 100_000))).is_none());
}

#[derive(JsonMarshal, JsonUnmarshal)]
struct Chain {
    id: u8,
    n: Option<Box<Chain>>,
}

#[test]
fn structs() {
    /// Each level takes much stack.
    #[derive(JsonMarshal, JsonUnmarshal)]
    struct Wide {
        ballast: [u64; 200],
        n: Option<Rc<Wide>>,
    }

    #[derive(JsonMarshal, JsonUnmarshal)]
    struct Embedding {
        #[json(embed)]
        link: Option<Link>,
    }

    #[derive(JsonMarshal, JsonUnmarshal)]
    struct Link {
        n: Option<Box<Embedding>>,
    }

    #[derive(JsonMarshal, JsonUnmarshal)]
    struct Catching {
        #[json(embed)]
        rest: BTreeMap<String, Catching>,
    }

    #[derive(JsonMarshal, JsonUnmarshal)]
    struct Checked {
        #[json(len = ..=1, omitempty)]
        n: Vec<Spanned<Checked>>,
    }

    on_each_stack(|| {
        check::<Checked>([r#"{"n":["#, "{}", "]}"]);
        check::<Chain>(OBJECTS);
        check::<Wide>(OBJECTS);
        check::<Embedding>(OBJECTS);
        check::<Catching>(OBJECTS);
    });
}

#[test]
fn containers() {
    #[derive(JsonMarshal, JsonUnmarshal)]
    struct Lists(Vec<Lists>);

    #[derive(JsonMarshal, JsonUnmarshal)]
    struct Maps(BTreeMap<String, Maps>);

    on_each_stack(|| {
        check::<Lists>(ARRAYS);
        check::<Maps>(OBJECTS);
        deepest(1024, |depth| {
            let partial = json_core::unmarshal_partial::<Lists>(&"[".repeat(depth));
            unless_too_deep(partial).is_some_and(|lists| lists.is_some())
        });
    });
}

#[test]
fn enums() {
    #[derive(JsonMarshal, JsonUnmarshal)]
    enum External {
        #[json(rename = "n")]
        Next(Option<Box<External>>),
    }

    #[derive(JsonMarshal, JsonUnmarshal)]
    #[json(tag = "t")]
    enum Internal {
        A { n: Option<Box<Internal>> },
    }

    #[derive(JsonMarshal, JsonUnmarshal)]
    #[json(tag = "t", content = "n")]
    enum Adjacent {
        A(Option<Box<Adjacent>>),
    }

    #[derive(JsonMarshal, JsonUnmarshal)]
    #[json(untagged)]
    enum Untagged {
        Number(u8),
        List(Vec<Untagged>),
    }

    const TAG_LAST: Nesting = [r#"{"n":"#, "null", r#","t":"A"}"#];
    on_each_stack(|| {
        check::<External>(OBJECTS);
        check::<Internal>(TAG_LAST);
        check::<Adjacent>(TAG_LAST);
        check::<Untagged>(ARRAYS);
    });
}

#[test]
fn asking_whether_a_deep_value_is_zero_or_empty() {
    #[derive(JsonMarshal, JsonUnmarshal)]
    enum Peano {
        #[json(default, rename = "n")]
        Next(Option<Box<Peano>>),
    }

    #[derive(JsonMarshal, JsonUnmarshal)]
    struct Sparse {
        #[json(omitzero, omitempty)]
        n: Option<Box<Sparse>>,
    }

    #[derive(JsonMarshal)]
    struct Omitting<T> {
        #[json(omitzero, omitempty)]
        inner: T,
    }

    /// Its parts are not optional, so its zero is theirs.
    #[derive(JsonMarshal)]
    enum List {
        #[json(default)]
        Link(Box<List>),
        End,
    }

    on_each_stack(|| {
        check::<Peano>(OBJECTS);
        check::<Sparse>(OBJECTS);
        let inner = (0..100_000).fold(List::End, |rest, _| List::Link(Box::new(rest)));
        let mut omitting = Omitting { inner };
        assert_eq!(unless_too_deep(json_core::marshal(&omitting)), None);
        while let List::Link(rest) = omitting.inner {
            omitting.inner = *rest;
        }
    });
}

#[test]
fn an_impl_that_discards_errors_cannot_discard_too_deep() {
    #[derive(JsonMarshal)]
    struct Lenient(Vec<Lenient>);

    impl<'de> JsonUnmarshal<'de> for Lenient {
        fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
            Ok(Self(dec.unmarshal().unwrap_or_default()))
        }
    }

    on_each_stack(|| check::<Lenient>(ARRAYS));
}

#[cfg(feature = "ecosystem")]
#[test]
fn serde_types() {
    use json_core::Serde;

    #[derive(serde::Serialize, serde::Deserialize)]
    struct Chain {
        n: Option<Box<Chain>>,
    }

    on_each_stack(|| {
        check::<Serde<Chain>>(OBJECTS);
        check::<Serde<serde_json::Value>>(ARRAYS);
        check::<Serde<serde_json::Value>>(OBJECTS);
        check::<serde_json::Value>(ARRAYS);
        check::<serde_json::Value>(OBJECTS);
    });
}

#[test]
fn recursion_that_enters_no_container() {
    #[derive(JsonUnmarshal)]
    struct Endless(Option<Box<Endless>>);

    #[derive(JsonMarshal)]
    struct Cycle(RefCell<Option<Rc<Cycle>>>);

    on_each_stack(|| {
        assert!(unless_too_deep(json_core::unmarshal::<Endless>("1")).is_none());
        let cycle = Rc::new(Cycle(RefCell::new(None)));
        cycle.0.replace(Some(Rc::clone(&cycle)));
        assert_eq!(unless_too_deep(json_core::marshal(&cycle)), None);
        cycle.0.take();
    });
}

/// Runs `run` with at least `bytes` more of the stack in use.
fn from_a_deeper_frame(bytes: usize, run: &mut dyn FnMut()) {
    let ballast = std::hint::black_box([0_u8; 4096]);
    match bytes.checked_sub(ballast.len()) {
        Some(rest) => from_a_deeper_frame(rest, run),
        None => run(),
    }
    std::hint::black_box(&ballast);
}

#[test]
fn each_call_on_an_encoder_or_decoder_has_a_new_budget() {
    on_each_stack(|| {
        let options = Options::new().max_stack_bytes(12 << 10);
        let mut text = Vec::new();
        let mut enc = Encoder::from_vec(&mut text, &options);
        let mut dec = Decoder::from_slice("[1] [1] [1] [1]", &options);
        let mut copy_two = || {
            enc.marshal(&dec.unmarshal::<Vec<u16>>().unwrap()).unwrap();
            for _ in 0..3 {
                enc.write_token(dec.read_token().unwrap().unwrap()).unwrap();
            }
        };
        copy_two();
        from_a_deeper_frame(16 << 10, &mut copy_two);
        drop(enc);
        assert_eq!(text, b"[1]\n".repeat(4));
    });
}

#[test]
fn a_call_that_starts_far_down_the_stack() {
    on_each_stack(|| {
        let size = super::stack_size().unwrap_or(1 << 20);
        from_a_deeper_frame(size / 6, &mut || check::<Chain>(OBJECTS));
    });
}

#[test]
fn six_hundred_levels_fit_the_default_budget() {
    on_each_stack(|| {
        let input = nest([r#"{"id":1,"n":"#, "null", "}"], 600);
        let chain = unless_too_deep(json_core::unmarshal::<Chain>(&input));
        let written = chain.and_then(|chain| unless_too_deep(json_core::marshal(&chain)));
        match written {
            Some(written) => assert!(written == input),
            None => assert!(super::stack_size().is_none_or(|size| size <= 1 << 20)),
        }
    });
}

#[test]
fn a_zero_that_has_no_end() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(tag = "op")]
    enum Filter {
        #[json(default)]
        Not {
            inner: Box<Filter>,
        },
        Eq {
            v: u8,
        },
    }

    #[derive(Debug, JsonUnmarshal)]
    struct Boxed {
        inner: Box<Boxed>,
    }

    #[derive(Debug, JsonUnmarshal)]
    struct Wrapped {
        inner: (u8, [Rc<RefCell<Wrapped>>; 2]),
    }

    #[derive(Debug, JsonUnmarshal)]
    struct Newtype(Box<Newtype>);

    #[derive(Debug, JsonUnmarshal)]
    struct Holder {
        inner: Newtype,
    }

    fn has_none<T: JsonUnmarshalOwned>() {
        for input in ["{}", "null", r#"{"inner":null}"#] {
            assert!(json_core::unmarshal::<T>(input).is_err(), "{input}");
            assert!(json_core::unmarshal_all::<T>(input).is_err(), "{input}");
        }
        assert!(T::json_zero().is_none());
    }

    on_each_stack(|| {
        has_none::<Filter>();
        has_none::<Boxed>();
        has_none::<Wrapped>();
        has_none::<Holder>();
        let finite = json_core::unmarshal::<Filter>(r#"{"inner":{"op":"Eq","v":1}}"#);
        let inner = Box::new(Filter::Eq { v: 1 });
        assert_eq!(finite.unwrap(), Filter::Not { inner });
    });
}
