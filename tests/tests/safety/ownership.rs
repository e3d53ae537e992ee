//! An error or a panic at any point leaks nothing, drops nothing twice, and leaves a value that is
//! being merged into whole.

#![allow(dead_code, reason = "the fields are there to be dropped")]

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::fmt::{self, Debug};
use std::hash::{BuildHasher, DefaultHasher};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

use json_core::{
    Decoder, Error, JsonUnmarshal, JsonUnmarshalOwned, Options, Result, Unmarshalers, unmarshal,
    unmarshal_into,
};

use crate::heap;

#[derive(Clone, Copy, Debug)]
enum Fault {
    Error,
    Panic,
}

thread_local! {
    /// How many calls of user code pass before one fails, and how it fails.
    static FUSE: Cell<Option<(usize, Fault)>> = const { Cell::new(None) };
    /// How many drops pass before one panics.
    static DROP_FUSE: Cell<Option<usize>> = const { Cell::new(None) };
    /// Whether each probe is alive.
    static LEDGER: RefCell<Vec<bool>> = const { RefCell::new(Vec::new()) };
    static STRAY_DROPS: Cell<usize> = const { Cell::new(0) };
}

/// Called by every piece of user code. Where an error cannot be returned, it is ignored.
fn tick() -> Result<()> {
    match FUSE.take() {
        Some((0, Fault::Error)) => return Err(Error::custom("the fuse has blown")),
        Some((0, Fault::Panic)) => resume_unwind(Box::new(Fault::Panic)),
        fuse => FUSE.set(fuse.map(|(left, fault)| (left - 1, fault))),
    }
    Ok(())
}

/// Its place in the ledger.
struct Probe(usize);

impl Probe {
    fn new() -> Result<Self> {
        tick()?;
        Ok(Self::unfailing())
    }

    fn unfailing() -> Self {
        LEDGER.with_borrow_mut(|ledger| {
            ledger.push(true);
            Self(ledger.len() - 1)
        })
    }
}

impl Default for Probe {
    fn default() -> Self {
        Self::new().unwrap_or_else(|_| Self::unfailing())
    }
}

impl Debug for Probe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        assert!(
            LEDGER.with_borrow(|ledger| ledger[self.0]),
            "a dropped value is in use"
        );
        f.write_str("Probe")
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        let was_alive =
            LEDGER.with_borrow_mut(|ledger| ledger.get_mut(self.0).is_some_and(std::mem::take));
        STRAY_DROPS.set(STRAY_DROPS.get() + usize::from(!was_alive));
        match DROP_FUSE.take() {
            Some(0) => resume_unwind(Box::new(Fault::Panic)),
            left => DROP_FUSE.set(left.map(|left| left - 1)),
        }
    }
}

impl<'de> JsonUnmarshal<'de> for Probe {
    json_core::registrable!();

    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
        let probe = Self::new()?;
        dec.unmarshal::<u8>()?;
        Ok(probe)
    }

    fn json_zero() -> Option<Self> {
        Self::new().ok()
    }
}

fn is_valid<T>(_: &T) -> Result<()> {
    tick()
}

#[derive(Debug)]
struct TickingHasher;

impl Default for TickingHasher {
    fn default() -> Self {
        tick().ok();
        Self
    }
}

impl BuildHasher for TickingHasher {
    type Hasher = DefaultHasher;

    fn build_hasher(&self) -> DefaultHasher {
        DefaultHasher::new()
    }
}

#[derive(Debug, JsonUnmarshal)]
struct Flat {
    a: Probe,
    b: Option<Box<Probe>>,
    #[json(default)]
    c: Probe,
    #[json(skip)]
    skipped: Probe,
    #[json(skip_unmarshal)]
    d: Probe,
    e: Vec<Probe>,
}

#[derive(Debug, JsonUnmarshal)]
#[json(validate = is_valid)]
struct Checked {
    v: Probe,
    w: Probe,
}

/// Its `Drop` must see whole values only.
#[derive(Debug, JsonUnmarshal)]
struct Guard {
    g: Probe,
    h: Probe,
}

impl Drop for Guard {
    fn drop(&mut self) {
        let is_whole = LEDGER.with_borrow(|ledger| ledger[self.g.0] && ledger[self.h.0]);
        STRAY_DROPS.set(STRAY_DROPS.get() + usize::from(!is_whole));
    }
}

#[derive(Debug, JsonUnmarshal)]
struct Middle {
    m: Probe,
    #[json(embed)]
    checked: Option<Box<Checked>>,
}

#[derive(Debug, JsonUnmarshal)]
struct Embeds {
    a: Probe,
    #[json(embed)]
    guard: Option<Guard>,
    #[json(embed)]
    middle: Box<Option<Middle>>,
    z: Probe,
}

#[derive(Debug, JsonUnmarshal)]
struct CatchAll {
    a: Probe,
    #[json(embed)]
    rest: HashMap<String, Probe, TickingHasher>,
}

#[derive(Debug, JsonUnmarshal)]
struct Tuple(Probe, #[json(skip)] Probe, Box<Probe>);

#[derive(Debug, JsonUnmarshal)]
enum External {
    #[json(default)]
    One(Probe),
    Two(Probe, Probe),
    Named {
        a: Probe,
        b: Probe,
    },
}

#[derive(Debug, JsonUnmarshal)]
#[json(tag = "t", validate = is_valid)]
enum Internal {
    A {
        a: Probe,
        #[json(embed)]
        guard: Option<Guard>,
    },
    B(Box<Middle>),
}

#[derive(Debug, JsonUnmarshal)]
#[json(tag = "k", content = "c")]
enum Adjacent {
    One(Probe),
    Two(Probe, Probe),
}

#[derive(Debug, JsonUnmarshal)]
#[json(untagged)]
enum Untagged {
    Flagged(Probe, bool),
    Pair(Probe, Probe),
    Named { a: Probe, b: Probe },
}

#[derive(Debug, JsonUnmarshal)]
struct EmbeddedEnums {
    #[json(embed)]
    internal: Option<Internal>,
    #[json(embed)]
    adjacent: Option<Box<Adjacent>>,
    #[json(embed)]
    external: External,
    z: Probe,
}

type Fuses = (Option<(usize, Fault)>, Option<usize>);

/// Reads `input`, into the value of `existing` if that is given. Returns what is left of the fuses.
#[inline(never)]
fn attempt<T: JsonUnmarshalOwned + Debug>(
    options: &Options,
    existing: Option<&str>,
    input: &[u8],
    (fuse, drop_fuse): Fuses,
) -> Fuses {
    let case = || {
        format!(
            "{} into {existing:?}, {fuse:?}, {drop_fuse:?}",
            input.escape_ascii()
        )
    };
    let mut left = (None, None);
    let usage = heap::measure(|| {
        let mut value = existing.map(|text| unmarshal::<T>(text).unwrap());
        FUSE.set(fuse);
        DROP_FUSE.set(drop_fuse);
        let outcome = catch_unwind(AssertUnwindSafe(|| match &mut value {
            Some(value) => options.unmarshal_into(input, value).ok(),
            // This begins with `unmarshal`, and reads again if that fails.
            None => options
                .unmarshal_all(input)
                .ok()
                .map(|new| value = Some(new)),
        }));
        left = (FUSE.take(), DROP_FUSE.take());
        assert!(outcome.err().is_none_or(|panic| panic.is::<Fault>()));
        assert!(!format!("{value:?}").is_empty());
        drop(value);
        let alive = LEDGER.take().into_iter().filter(|&alive| alive).count();
        assert_eq!((alive, STRAY_DROPS.take()), (0, 0), "{}", case());
    });
    // When a `Drop` panics, Rust itself loses the error being returned, and a `HashMap` its table.
    let drop_panicked = drop_fuse.is_some() && left.1.is_none();
    assert!(
        usage.leaked == 0 || drop_panicked,
        "{} bytes leak: {}",
        usage.leaked,
        case()
    );
    left
}

/// Reads each input fresh and into the value of each, failing in every possible place.
fn check<T: JsonUnmarshalOwned + Debug>(inputs: &[&str]) {
    LEDGER.take();
    let registered = Unmarshalers::new().with(|dec: &mut Decoder<'_>| Probe::unmarshal_json(dec));
    let lenient = Options::new()
        .allow_duplicate_names(true)
        .unmarshal_array_from_any_length(true);
    let valid = inputs.iter().filter(|input| unmarshal::<T>(input).is_ok());
    let targets = Vec::from_iter(valid.map(|input| Some(*input)).chain([None]));
    assert!(targets.len() > 1);
    LEDGER.take();
    for (input, existing) in inputs.iter().flat_map(|input| {
        targets
            .iter()
            .map(move |target| (input.as_bytes(), *target))
    }) {
        for options in [
            Options::new(),
            lenient.clone().unmarshalers(registered.clone()),
        ] {
            let run = |input, fuses| attempt::<T>(&options, existing, input, fuses);
            for calls in 0.. {
                run(input, (Some((calls, Fault::Panic)), None));
                let mut left = (None, None);
                for drops in 0.. {
                    left = run(input, (Some((calls, Fault::Error)), Some(drops)));
                    if left.1.is_some() {
                        break;
                    }
                }
                if left.0.is_some() {
                    break;
                }
            }
        }
        for len in 0..input.len() {
            attempt::<T>(&Options::new(), existing, &input[..len], (None, None));
        }
    }
}

#[test]
fn structs() {
    check::<Flat>(&[
        r#"{"a":1,"b":1,"c":1,"d":1,"e":[1,1]}"#,
        r#"{"e":[1],"d":1,"c":null,"a":1}"#,
        r#"{"a":1,"b":1,"a":1,"b":null}"#,
        r#"{"a":"no","b":1,"e":[1,"no",1],"c":1}"#,
        "null",
    ]);
    check::<Checked>(&[r#"{"v":1,"w":1}"#, "{}"]);
    check::<Guard>(&[r#"{"g":1,"h":1}"#, r#"{"h":1}"#, r#"{"g":1,"h":"no"}"#]);
}

#[test]
fn embeds() {
    check::<Embeds>(&[
        r#"{"a":1,"g":1,"h":1,"m":1,"v":1,"w":1,"z":1}"#,
        r#"{"w":1,"h":1,"z":1}"#,
        r#"{"m":1,"m":1}"#,
        r#"{"g":"no","v":1,"m":"no","z":1}"#,
        "null",
    ]);
    check::<CatchAll>(&[r#"{"x":1,"a":1}"#, r#"{"x":1,"x":1}"#, "null"]);
}

#[test]
fn enums() {
    check::<External>(&[
        r#"{"One":1}"#,
        r#"{"Two":[1,1]}"#,
        r#"{"Named":{"b":1}}"#,
        r#"{"Two":[1,1],"Two":[1,1]}"#,
        "null",
    ]);
    check::<Internal>(&[
        r#"{"t":"A"}"#,
        r#"{"h":1,"a":1,"t":"A"}"#,
        r#"{"t":"B","v":1,"m":1}"#,
        r#"{"g":1}"#,
    ]);
    check::<Adjacent>(&[
        r#"{"k":"One"}"#,
        r#"{"c":[1,1],"k":"Two"}"#,
        r#"{"k":"One","c":1,"c":1}"#,
    ]);
    check::<Untagged>(&["[1,true]", "[1,1]", r#"{"b":1,"a":1}"#, r#"{"a":1}"#]);
}

#[test]
fn embedded_enums() {
    check::<EmbeddedEnums>(&[
        r#"{"g":1,"c":[1,1],"Two":[1,1],"t":"A","k":"Two","z":1}"#,
        r#"{"t":"B","w":1,"k":"One","c":1,"Named":{}}"#,
        r#"{"a":1,"c":["no",1],"t":"no","k":"Two","Two":[1,"no"],"z":1}"#,
        "{}",
    ]);
}

#[test]
fn tuples_arrays_and_containers() {
    check::<Tuple>(&["[1,1]", "[1]", "[1,1,1]", "[true,1]", "null"]);
    check::<(Probe, Probe, Probe)>(&["[1,1,1]", "[1]", "[1,1,1,1]", "null"]);
    check::<[[Probe; 2]; 2]>(&["[[1,1],[1,1]]", "[[1]]", "[[1,1],[1,1,1]]", "null"]);
    check::<Vec<Rc<Probe>>>(&["[1,1,1]", "[1]", "null"]);
    check::<BTreeMap<u8, RefCell<Probe>>>(&[r#"{"1":1,"2":1}"#, r#"{"2":1,"2":1}"#, "null"]);
}

/// An enum or an `Option` may keep its variant in the bytes of an `Option` inside it.
#[test]
fn filling_an_embedded_option_leaves_the_variants_around_it() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Pair {
        x: u64,
        y: u64,
    }

    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(tag = "t")]
    enum Tagged {
        A(Option<Pair>),
        B,
    }

    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Inner {
        #[json(embed)]
        pair: Option<Pair>,
    }

    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Outer {
        #[json(embed)]
        inner: Option<Inner>,
    }

    for n in 0..4 {
        let input = format!(r#"{{"y":{n},"unknown":0,"x":{n}}}"#);
        let pair = || Some(Pair { x: n, y: n });
        let mut tagged = Tagged::A(None);
        unmarshal_into(&input, &mut tagged).unwrap();
        assert_eq!(tagged, Tagged::A(pair()));
        let mut outer = Outer {
            inner: Some(Inner { pair: None }),
        };
        unmarshal_into(&input, &mut outer).unwrap();
        assert_eq!(outer.inner, Some(Inner { pair: pair() }));
    }
}
