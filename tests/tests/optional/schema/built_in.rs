//! Every built-in and integrated type, and every format.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::marker::PhantomData;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use std::num::{NonZero, Saturating, Wrapping};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, Mutex, RwLock};
use std::time::{Duration, SystemTime};

use arrayvec::{ArrayString, ArrayVec};
use json_core::{
    Document, JsonMarshal, JsonSchema, JsonUnmarshal, Map, Number, Pointer, RawValue, Spanned,
    Value,
};
use smallvec::SmallVec;

/// Its field's zero cannot be asked of the real impl, so the schema must know it.
#[derive(JsonMarshal, JsonUnmarshal, JsonSchema)]
struct Generic<T> {
    #[json(omitzero)]
    v: T,
}

/// Judges each type alone, and as a generic field.
macro_rules! judge_types {
    ($($type:ty $(=> $excuse:ident)?),* $(,)?) => {
        judge! { $($type $(=> $excuse)?; Generic<$type> $(=> $excuse)?;)* }
    };
}

/// Judges a newtype of each field, so that every sample reaches it.
macro_rules! judge_fields {
    ($(($($attribute:tt)*) $type:ty $(=> $($excuse:ident)|+)?;)*) => {
        let mut faults = Vec::new();
        $({
            #[derive(json_core::JsonMarshal, json_core::JsonUnmarshal, json_core::JsonSchema)]
            struct Field(#[json($($attribute)*)] $type);

            let subject = $crate::schema::judge::Subject::of::<Field>().named(stringify!(($($attribute)*) $type));
            faults.extend(subject.judge(&[], &[$($($crate::schema::excuses::Excuse::$excuse),+)?]));
        })*
        assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    };
}
pub(crate) use judge_fields;

#[test]
fn scalars() {
    judge_types! {
        bool, (), u8, i8, u64, i64, f32, f64, Number, NonZero<u8>, NonZero<i32>, String, char, Pointer, Value,
    }
    judge! {
        u16; i16; u32; i32; u128; i128; usize; isize; PhantomData<u8>; Box<str>; Arc<str>; PathBuf; RawValue; Document;
        serde_json::Value; compact_str::CompactString; Ipv4Addr; SocketAddrV4; uuid::Uuid;
        IpAddr => GrammarsAndSizes;
        Ipv6Addr => GrammarsAndSizes;
        SocketAddr => GrammarsAndSizes;
        SocketAddrV6 => GrammarsAndSizes;
        url::Url => GrammarsAndSizes;
        rust_decimal::Decimal => GrammarsAndSizes;
        ArrayString<3> => GrammarsAndSizes;
    }
}

#[test]
fn wrappers() {
    judge_types! {
        Option<char>, Option<Option<u8>>, Box<Option<u8>>, Cell<Option<u8>>, Spanned<Option<Option<u8>>>,
    }
    judge! {
        Rc<u8>; Arc<char>; RefCell<u8>; Mutex<String>; RwLock<bool>; Wrapping<u8>; Saturating<i8>; Reverse<u8>;
        Result<u8, char>;
        json_core::patch::Patch: [r#"[{"op":"move","from":"/a","path":""}]"#];
    }
}

#[test]
fn collections() {
    judge_types! {
        Vec<u8>, [u8; 4], [char; 2], [i8; 0], (u8, String), (u8, char), BTreeMap<u8, char>,
    }
    judge! {
        Vec<i8>; Vec<Box<u8>>; Box<[u8]>; Cow<'static, [u16]>; [u16; 3]; VecDeque<u8>; LinkedList<bool>; BinaryHeap<u8>;
        BTreeSet<String>; HashSet<u8>; indexmap::IndexSet<u8>; Option<Vec<Vec<u16>>>;
        Map<u8>; HashMap<bool, u8>; BTreeMap<i8, Option<u8>>; BTreeMap<char, u8>; indexmap::IndexMap<uuid::Uuid, u8>;
        bytes::Bytes; bytes::BytesMut; SmallVec<[u8; 2]>; SmallVec<[u16; 2]>; ArrayVec<u8, 3>; ArrayVec<u16, 2>;
    }
}

#[test]
fn times() {
    judge_types! {
        SystemTime => Calendars, Duration => Calendars,
    }
    judge! {
        jiff::Timestamp => Calendars;
        jiff::ZonedDateTime => Calendars;
        jiff::civil::DateTime => Calendars;
        jiff::civil::Date => Calendars;
        jiff::civil::Time;
        jiff::SignedDuration => Calendars;
        chrono::DateTime<chrono::Utc> => Calendars;
        chrono::DateTime<chrono::FixedOffset> => Calendars;
        chrono::NaiveDateTime => Calendars;
        chrono::NaiveDate => Calendars;
        chrono::NaiveTime;
        chrono::TimeDelta => Calendars;
        time::OffsetDateTime => Calendars;
        time::UtcDateTime => Calendars;
        time::Timestamp => Calendars;
        time::PlainDateTime => Calendars;
        time::Date => Calendars;
        time::Time;
        time::SignedDuration => Calendars;
    }
}

#[test]
fn formats_of_bytes_and_collections() {
    judge_fields! {
        (format = "base64") [u8; 2];
        (format = "base64url") Vec<u8>;
        (format = "base64_nopad") bytes::Bytes;
        (format = "base64url_nopad") [u8; 4];
        (format = "base32") Vec<u8>;
        (format = "base32") [u8; 3];
        (format = "base32hex") SmallVec<[u8; 2]>;
        (format = "hex") Vec<[u8; 2]>;
        (format = "hex") Option<Box<[u8]>>;
        (format = "hex") ArrayVec<u8, 4>;
        (format = "array") Vec<u8>;
        (format = "array") Map<[u8; 2]>;
        (format = "emitnull") Vec<u16>;
        (format = "emitnull") Map<u8>;
        (format = "emitempty") Vec<u8>;
    }
}

#[test]
fn formats_of_numbers_and_times() {
    judge_fields! {
        (format = "nonfinite") f32;
        (format = "nonfinite", string) Option<f64>;
        (format = "point") f64;
        (string) i64;
        (string) u128;
        (string) Option<NonZero<i8>>;
        (string) f64;
        (string = "legacy") bool;
        (string = "legacy") String;
        (string = "legacy") Option<u8>;
        (format = "unix") SystemTime => Calendars;
        (format = "unixmilli", string) jiff::Timestamp => Calendars;
        (format = "RFC3339") Vec<SystemTime> => Calendars;
        (format = "RFC1123") SystemTime => Calendars;
        (format = "RFC9557") jiff::ZonedDateTime => Calendars;
        (format = "DateOnly") chrono::NaiveDateTime => Calendars;
        (format = "Kitchen") time::Time => Calendars;
        (format = "%d/%m/%Y") Option<jiff::civil::Date> => Calendars;
        (format = "sec") Duration => Calendars;
        (format = "milli", string) jiff::SignedDuration => Calendars;
        (format = "units") Duration => Calendars;
        (format = "iso8601") chrono::TimeDelta => Calendars;
    }
}
