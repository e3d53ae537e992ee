//! Numbers, strings, and values of any shape.

use alloc::format;
use alloc::string::String;
use core::marker::PhantomData;
use core::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use core::num::NonZero;

use crate::json;
use crate::options::switches::STRINGIFY_WITH_LEGACY_SEMANTICS;
use crate::pointer::Pointer;
use crate::schema::Schema;
use crate::schema::form::{Form, Integer, Number, Wrapper};
use crate::schema::keywords::{any_of, matching, one_of_values, set};
use crate::schema::limits::Whole;
use crate::schema::patterns;
use crate::text::{RawStr, RawValue};
use crate::typed::adapter::LegacyQuoting;
use crate::typed::format::{NonFinite, Point};
use crate::value::document::{Document, Node};
use crate::value::{self, Value};

pub(super) fn integer(least: i128, most: u128) -> Integer {
    Integer {
        range: Whole::signed(least)..=Whole::Natural(most),
        is_non_zero: false,
    }
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        types! {
            [] $type => Form::Integer(integer(<$type>::MIN as i128, <$type>::MAX as u128));
            [] NonZero<$type> => Form::Integer(Integer {
                is_non_zero: true,
                ..integer(NonZero::<$type>::MIN.get() as i128, <$type>::MAX as u128)
            });
        }
        quoted!($type, NonZero<$type>);
    )*};
}

macro_rules! quoted {
    ($($type:ty),*) => {
        formats! { $([] $type: LegacyQuoting => Schema::of::<Self>().inside(Wrapper::Quoted);)* }
    };
}

integers!(
    u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize
);
quoted!(f32, f64, value::Number);

/// Anything below the midpoint between the greatest `f32` and the next power of two rounds to it.
const F32_LIMIT: Option<f64> = Some(3.402_823_567_797_336e38);

/// A number that is no further from zero than the `limit`.
fn float(limit: Option<f64>, has_non_finite: bool) -> Form {
    Form::Number(Number {
        least: limit.and_then(|limit| value::Number::from_f64(-limit)),
        most: limit.and_then(value::Number::from_f64),
        refuses_exponent: false,
        has_non_finite,
    })
}

/// A string that holds the JSON of `schema`.
fn legacy_quoted(schema: Value) -> Schema {
    Schema::chosen(true, move |renderer, _| {
        let has_null = renderer.admits(STRINGIFY_WITH_LEGACY_SEMANTICS);
        let null = has_null.then(|| json!({"const": "null"}));
        Form::Text(any_of([schema.clone()].into_iter().chain(null))).into()
    })
}

/// A string of which nothing more is known.
pub(super) fn some_string() -> Schema {
    Form::Text(json!({"type": "string"})).into()
}

/// A string in a standard `format`. Validators need not check that, so input has a pattern too.
pub(super) fn standard(format: &'static str, pattern: impl Into<String>) -> Schema {
    let pattern = pattern.into();
    Schema::chosen(false, move |renderer, _| {
        let mut schema = json!({"type": "string", "format": format});
        if renderer.is_detailed() {
            set(&mut schema, "pattern", &pattern);
        }
        Form::Text(schema).into()
    })
}

fn ipv4() -> String {
    let octet = "(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])";
    format!(r"{octet}(\.{octet}){{3}}")
}

pub(super) const POINTER: &str = "^(/([^~]|~[01])*)?$";
const IPV6: &str = "[0-9A-Fa-f]{0,4}(:[0-9A-Fa-f]{0,4}){2,8}(\\.[0-9]{1,3}){0,3}";

fn socket(hosts: &[String]) -> Form {
    let ports = patterns::integers(&integer(0, u16::MAX.into()).range, true, "").join("|");
    Form::Text(matching(format!("^({}):0*({ports})$", hosts.join("|"))))
}

fn bracketed_ipv6() -> String {
    format!(r"\[{IPV6}(%[0-9]+)?\]")
}

types! {
    [] bool => Form::Bool;
    [] () => Form::Null;
    [T: ?Sized] PhantomData<T> => Form::Null;
    [] f32 => float(F32_LIMIT, false);
    [] f64 => float(None, false);
    [] value::Number => float(None, false);
    [] str => Form::String(None);
    [] String => Form::String(None);
    #[cfg(feature = "std")] [] std::path::Path => Form::String(None);
    #[cfg(feature = "std")] [] std::path::PathBuf => Form::String(None);
    [] char => Form::Text(json!({"type": "string", "minLength": 1, "maxLength": 1}));
    [] Pointer => standard("json-pointer", POINTER);
    [] Ipv4Addr => standard("ipv4", format!("^{}$", ipv4()));
    [] Ipv6Addr => standard("ipv6", format!("^{IPV6}$"));
    [] IpAddr => Schema::any_of([Schema::of::<Ipv4Addr>(), Schema::of::<Ipv6Addr>()]);
    [] SocketAddrV4 => socket(&[ipv4()]);
    [] SocketAddrV6 => socket(&[bracketed_ipv6()]);
    [] SocketAddr => socket(&[ipv4(), bracketed_ipv6()]);
    [] Value => Form::Any;
    [] Document => Form::Any;
    [] Node => Form::Any;
    [] RawValue => Form::Any;
    [] RawStr => Form::Any;
}

formats! {
    [] f32: NonFinite => float(F32_LIMIT, true);
    [] f64: NonFinite => float(None, true);
    [] f32: Point => Schema::of::<Self>();
    [] f64: Point => Schema::of::<Self>();
    [] value::Number: Point => Schema::of::<Self>();
    [] Value: Point => Form::Any;
    [] Document: Point => Form::Any;
    [] bool: LegacyQuoting => legacy_quoted(one_of_values(["true", "false"]));
    [] String: LegacyQuoting => legacy_quoted(matching(r#"^"([^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"$"#));
}
