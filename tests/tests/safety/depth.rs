//! No nesting overflows a 2 MiB stack, whatever `max_depth` says, and retries stay within a budget.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use json_core::{
    Category, Decoder, Document, Encoder, Error, ErrorKind, JsonMarshal, JsonUnmarshal,
    JsonUnmarshalOwned, Marshalers, Options, RawValue, Result, Unmarshalers, Value,
};

/// More levels than any recursion fits in 2 MiB.
const DEEP: usize = 100_000;

fn on_small_stack(run: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().stack_size(2 << 20);
    thread.spawn(run).unwrap().join().unwrap();
}

fn unlimited() -> Options {
    Options::new().max_depth(usize::MAX)
}

fn nest([open, core, close]: [&str; 3], depth: usize) -> String {
    [&open.repeat(depth), core, &close.repeat(depth)].concat()
}

const ARRAYS: [&str; 3] = ["[", "", "]"];
const OBJECTS: [&str; 3] = [r#"{"n":"#, "null", "}"];

#[track_caller]
fn assert_limit(error: &Error, kind: ErrorKind, name: &str) {
    assert_eq!(
        (error.category(), error.kind()),
        (Category::Limit, kind),
        "{error}"
    );
    assert!(error.message().contains(name), "{error}");
}

/// Deep input is refused, and the deepest that is accepted can be merged into, written and dropped.
fn check_recursive<T: JsonMarshal + JsonUnmarshalOwned>(parts: [&'static str; 3]) {
    on_small_stack(move || {
        let input = nest(parts, DEEP);
        let error = unlimited().unmarshal::<T>(&input).err().unwrap();
        assert_limit(&error, ErrorKind::TooDeep, "max_stack_bytes");
        let streamed = unlimited()
            .unmarshal_read::<T>(input.as_bytes())
            .err()
            .unwrap();
        assert_limit(&streamed, ErrorKind::TooDeep, "max_stack_bytes");

        let mut depth = error.pointer().tokens().count();
        let mut value = loop {
            match unlimited().unmarshal::<T>(&nest(parts, depth)) {
                Ok(value) => break value,
                Err(error) => assert_eq!(error.kind(), ErrorKind::TooDeep, "{error}"),
            }
            depth -= depth / 16 + 1;
        };
        assert!(depth >= 32, "only {depth} levels fit");
        if let Err(error) = unlimited().marshal(&value) {
            assert_limit(&error, ErrorKind::TooDeep, "max_stack_bytes");
        }
        let error = unlimited().unmarshal_into(&input, &mut value).unwrap_err();
        // A serde type takes no object that way.
        if error.kind() != ErrorKind::Unsupported {
            assert_limit(&error, ErrorKind::TooDeep, "max_stack_bytes");
        }
    });
}

#[derive(JsonMarshal, JsonUnmarshal)]
struct Lists(Vec<Lists>);

#[derive(JsonMarshal, JsonUnmarshal)]
struct Maps(BTreeMap<String, Maps>);

#[derive(JsonMarshal, JsonUnmarshal)]
struct Chain {
    n: Option<Box<Chain>>,
}

/// Each level takes much stack.
#[derive(JsonMarshal, JsonUnmarshal)]
struct Wide {
    ballast: [u64; 64],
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
enum External {
    #[json(rename = "n")]
    Next(Option<Box<External>>),
}

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(tag = "t")]
enum TagLast {
    A { n: Option<Box<TagLast>> },
}

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(untagged)]
enum Untagged {
    Number(u8),
    List(Vec<Untagged>),
}

#[derive(JsonMarshal, JsonUnmarshal)]
#[json(tag = "t", content = "n")]
enum Adjacent {
    A(Option<Box<Adjacent>>),
}

struct ByHand(Vec<ByHand>);

impl JsonMarshal for ByHand {
    fn marshal_json(&self, enc: &mut Encoder<'_>) -> Result<()> {
        enc.marshal(&self.0)
    }
}

impl<'de> JsonUnmarshal<'de> for ByHand {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
        dec.unmarshal().map(Self)
    }
}

#[test]
fn recursive_containers() {
    check_recursive::<Lists>(ARRAYS);
    check_recursive::<Maps>(OBJECTS);
    check_recursive::<ByHand>(ARRAYS);
}

#[test]
fn recursive_structs() {
    check_recursive::<Chain>(OBJECTS);
    check_recursive::<Wide>(OBJECTS);
    check_recursive::<Embedding>(OBJECTS);
}

#[test]
fn recursive_enums() {
    check_recursive::<External>(OBJECTS);
    check_recursive::<Untagged>(ARRAYS);
    check_recursive::<TagLast>([r#"{"n":"#, "null", r#","t":"A"}"#]);
    check_recursive::<Adjacent>([r#"{"t":"A","n":"#, "null", "}"]);
}

#[cfg(feature = "ecosystem")]
#[test]
fn recursion_through_serde() {
    use json_core::Serde;

    #[derive(serde::Serialize, serde::Deserialize)]
    struct Chain {
        n: Option<Box<Chain>>,
    }

    check_recursive::<Serde<Chain>>(OBJECTS);
    check_recursive::<Serde<serde_json::Value>>(ARRAYS);
    check_recursive::<Serde<serde_json::Value>>(OBJECTS);
}

#[test]
fn max_depth_is_exact_for_every_way_of_reading() {
    type Call<'a> = &'a dyn Fn(&str) -> Result<()>;

    for parts in [ARRAYS, OBJECTS] {
        for (options, limit) in [(Options::new(), 1024), (Options::new().max_depth(3), 3)] {
            let calls: [Call<'_>; 7] = [
                &|input| options.validate(input),
                &|input| options.reformat(input).map(drop),
                &|input| options.canonicalize(input).map(drop),
                &|input| options.unmarshal::<Value>(input).map(drop),
                &|input| options.unmarshal::<Document>(input).map(drop),
                &|input| options.unmarshal::<RawValue>(input).map(drop),
                &|input| Decoder::from_slice(input, &options).skip_value(),
            ];
            for call in calls {
                call(&nest(parts, limit)).unwrap();
                let error = call(&nest(parts, limit + 1)).unwrap_err();
                assert_limit(&error, ErrorKind::TooDeep, "max_depth");
                assert_eq!(error.offset(), (limit * parts[0].len()) as u64);
            }
        }
    }
}

#[test]
fn text_and_documents_take_no_stack() {
    on_small_stack(|| {
        for parts in [ARRAYS, OBJECTS] {
            let input = nest(parts, DEEP);
            assert!(unlimited().canonicalize(&input).unwrap() == input);
            let raw: RawValue = unlimited().unmarshal(&input).unwrap();
            assert!(unlimited().marshal(&raw).unwrap() == input);
            let document: Document = unlimited().unmarshal(&input).unwrap();
            assert!(unlimited().marshal(&document).unwrap() == input);
            assert_eq!(document.clone().root().to_string(), input);
            assert_eq!(
                document.root().to_value().unwrap_err().kind(),
                ErrorKind::TooDeep
            );
        }
    });
}

#[test]
fn canonicalising_sorts_at_every_depth() {
    on_small_stack(|| {
        let input = nest([r#"{"z":0,"n":"#, "1", "}"], DEEP / 4);
        let sorted = nest([r#"{"n":"#, "1", r#","z":0}"#], DEEP / 4);
        assert!(unlimited().canonicalize(&input).unwrap() == sorted);
    });
}

#[test]
fn the_deepest_value_can_be_used_and_dropped() {
    on_small_stack(|| {
        for parts in [ARRAYS, OBJECTS] {
            let input = nest(parts, Value::MAX_DEPTH);
            let mut value: Value = unlimited().unmarshal(&input).unwrap();
            unlimited().unmarshal_into(&input, &mut value).unwrap();
            assert!(value.clone() == value);
            assert_eq!(value.to_string(), input);
            assert_eq!(unlimited().marshal(&value).unwrap(), input);
            assert!(format!("{value:?}").len() >= input.len());
            let error = unlimited().unmarshal::<Value>(&nest(parts, Value::MAX_DEPTH + 1));
            assert_limit(&error.unwrap_err(), ErrorKind::TooDeep, "`Value`");
        }
    });
}

/// The value is built and dropped with the stack budget all but spent.
#[test]
fn the_deepest_value_inside_the_deepest_struct() {
    #[derive(JsonUnmarshal)]
    struct Holder {
        n: Option<Box<Holder>>,
        v: Value,
    }
    on_small_stack(|| {
        let error = unlimited()
            .unmarshal::<Holder>(&nest(OBJECTS, DEEP))
            .err()
            .unwrap();
        let depth = error.pointer().tokens().count() * 9 / 10;
        for parts in [ARRAYS, OBJECTS] {
            let input = format!(
                r#"{}{{"v":{},!"#,
                OBJECTS[0].repeat(depth),
                nest(parts, Value::MAX_DEPTH)
            );
            let error = unlimited().unmarshal::<Holder>(&input).err().unwrap();
            assert_eq!(error.kind(), ErrorKind::InvalidSyntax, "{error}");
        }
    });
}

#[test]
fn recursion_that_reads_no_input() {
    #[derive(Debug, JsonUnmarshal)]
    struct Endless(Option<Box<Endless>>);

    #[derive(Debug, JsonUnmarshal)]
    #[json(untagged)]
    enum LeftRecursive {
        Again(Box<LeftRecursive>),
    }

    fn refused<T: JsonUnmarshalOwned + Debug>(options: &Options) {
        let error = options.unmarshal::<T>("1").unwrap_err();
        assert_limit(&error, ErrorKind::TooDeep, "max_stack_bytes");
    }

    on_small_stack(|| {
        refused::<Endless>(&unlimited());
        refused::<LeftRecursive>(&unlimited());
        let reads_itself = Unmarshalers::new().with(|dec: &mut Decoder<'_>| dec.unmarshal::<u8>());
        refused::<u8>(&unlimited().unmarshalers(reads_itself));
        let writes_itself = Marshalers::new().with(|enc: &mut Encoder<'_>, n: &u8| enc.marshal(n));
        let error = unlimited()
            .marshalers(writes_itself)
            .marshal(&1_u8)
            .unwrap_err();
        assert_limit(&error, ErrorKind::TooDeep, "max_stack_bytes");
    });
}

#[test]
fn cycles_are_errors() {
    #[derive(JsonMarshal)]
    struct Node {
        #[json(omitzero, omitempty)]
        next: RefCell<Option<Rc<Node>>>,
    }

    /// Its cycle passes through no array or object.
    #[derive(JsonMarshal)]
    struct Bare(RefCell<Option<Rc<Bare>>>);

    #[derive(JsonMarshal)]
    struct Locked(Mutex<Option<Arc<Locked>>>);

    on_small_stack(|| {
        let node = Rc::new(Node {
            next: RefCell::new(None),
        });
        node.next.replace(Some(Rc::clone(&node)));
        let bare = Rc::new(Bare(RefCell::new(None)));
        bare.0.replace(Some(Rc::clone(&bare)));
        let in_field = Outer {
            field: Rc::clone(&bare),
        };
        for options in [
            Options::new(),
            unlimited(),
            Options::v1().omit_zero_struct_fields(true),
        ] {
            for value in [&node as &dyn JsonMarshal, &bare, &in_field] {
                assert_eq!(
                    options.marshal(value).unwrap_err().kind(),
                    ErrorKind::TooDeep
                );
            }
        }
        node.next.take();
        bare.0.take();

        let locked = Arc::new(Locked(Mutex::new(None)));
        *locked.0.lock().unwrap() = Some(Arc::clone(&locked));
        assert_eq!(
            json_core::marshal(&locked).unwrap_err().kind(),
            ErrorKind::Unsupported
        );
        locked.0.lock().unwrap().take();
    });

    #[derive(JsonMarshal)]
    struct Outer {
        #[json(omitempty)]
        field: Rc<Bare>,
    }
}

#[test]
fn untagged_retries_have_a_budget() {
    /// Each variant reads the whole inner value before it finds that it does not fit.
    #[derive(Debug, JsonUnmarshal)]
    #[json(untagged)]
    enum Late {
        Leaf(String),
        Flag(Box<Late>, bool),
        Number(Box<Late>, u8),
    }

    let leaf = format!("\"{}\"", "x".repeat(50_000));
    let input = nest(["[", &leaf, ",1]"], 60);
    let error = Options::new()
        .max_retry_factor(2)
        .unmarshal::<Late>(&input)
        .unwrap_err();
    assert_limit(&error, ErrorKind::TooManyRetries, "max_retry_factor");

    // Trying every combination would take 2^60 steps.
    assert!(json_core::unmarshal::<Late>(&nest(["[", r#""x""#, ",1]"], 60)).is_ok());
    let error = json_core::unmarshal::<Late>(&nest(["[", "{}", ",1]"], 60)).unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::WrongKind, 60));
}
