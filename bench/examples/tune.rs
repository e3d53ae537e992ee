#![allow(warnings)]
macro_rules! model {
    ($(struct $name:ident {
        $($(#[name = $json:tt])? $(#[optional $($nothing:tt)?])? $(#[list $($none:tt)?])? $field:ident: $type:ty,)*
    })*) => {$(
        #[derive(Debug, json_core::JsonMarshal, json_core::JsonUnmarshal)]
        pub struct $name {$(
            $(#[json(rename = $json)])?
            $(#[json(omitzero $($nothing)?)])?
            $(#[json(omitempty $($none)?)])?
            pub $field: $type,
        )*}
    )*};
    ($(#[form($($form:tt)*)])? enum $name:ident $variants:tt) => {
        #[derive(Debug, json_core::JsonMarshal, json_core::JsonUnmarshal)]
        $(#[json($($form)*)])?
        pub enum $name $variants
    };
}

#[path = "../models/mod.rs"]
mod models;
use bench_harness::Input;
use bench_peers::typed::peers;
use bench_peers::{Contender, untyped};
use json_core::*;
use models::*;
use std::collections::*;
fn cpu() -> f64 {
    #[repr(C)]
    struct T(i64, i64);
    unsafe extern "C" {
        fn clock_gettime(c: i32, t: *mut T) -> i32;
    }
    let mut t = T(0, 0);
    unsafe { clock_gettime(3, &mut t) };
    t.0 as f64 + t.1 as f64 * 1e-9
}
fn d<'a, T: JsonUnmarshalOwned + 'a>(t: &'a [u8]) -> Contender<'a> {
    Contender::new("ours", move || unmarshal::<T>(t))
}
fn reuse<'a>(t: &'a [u8]) -> Contender<'a> {
    let mut v = Vec::<records::Record>::new();
    Contender::new("ours", move || unmarshal_reusing(t, &mut v))
}
#[derive(JsonMarshal, JsonUnmarshal)]
struct Account {
    id: u64,
    active: bool,
    #[json(embed)]
    rest: Map<RawValue>,
}
fn gw<'a>(t: &'a [u8]) -> Contender<'a> {
    Contender::new("ours", move || marshal(&unmarshal::<Vec<Account>>(t)?))
}
fn main() {
    unsafe extern "C" {
        fn mallopt(a: i32, b: i32) -> i32;
    }
    unsafe {
        mallopt(-1, i32::MAX);
        mallopt(-3, 32 << 20);
    }
    use Input::*;
    let rows: Vec<(&str, Input, for<'a> fn(&'a [u8]) -> Contender<'a>)> = vec![
        ("names", EnumNames, |t| d::<Vec<enums::Level>>(t)),
        ("external", ExternalTag, |t| d::<Vec<enums::External>>(t)),
        ("adjacent", AdjacentTag, |t| d::<Vec<enums::Adjacent>>(t)),
        ("internal", InternalTag, |t| d::<Vec<events::Event>>(t)),
        ("late", LateInternalTag, |t| d::<Vec<events::Event>>(t)),
        ("untagged", UntaggedStructs, |t| d::<Vec<enums::Message>>(t)),
        ("scalars", UntaggedScalars, |t| d::<Vec<enums::Scalar>>(t)),
        ("sparse", Sparse, |t| d::<Vec<sparse::Listing>>(t)),
        ("fhir", SyntheaFhir, |t| d::<synthea_fhir::Bundle>(t)),
        ("cdp", CdpBrowserProtocol, |t| {
            d::<cdp_browser_protocol::Protocol>(t)
        }),
        ("small", Small, |t| d::<records::Record>(t)),
        ("twitter", Twitter, |t| d::<twitter::Twitter>(t)),
        ("sorted", SortedNames, |t| d::<twitter::Twitter>(t)),
        ("citm", CitmCatalog, |t| d::<citm_catalog::Catalog>(t)),
        ("records", Records, |t| d::<Vec<records::Record>>(t)),
        ("golang", GolangSource, |t| d::<golang_source::Source>(t)),
        ("canada", Canada, |t| d::<canada::Canada>(t)),
        ("hash", HashMaps, |t| d::<Vec<HashMap<String, u32>>>(t)),
        ("tree", TreeMaps, |t| d::<Vec<BTreeMap<String, String>>>(t)),
        ("reuse", Records, reuse),
        ("gw", Records, gw),
    ];
    let a: Vec<String> = std::env::args().skip(1).collect();
    for (n, i, f) in rows {
        if !a.is_empty() && !a.iter().any(|x| x == n) {
            continue;
        }
        let t = i.load().unwrap();
        let mut c = vec![f(&t)];
        if let Ok(k) = std::env::var("CALLS") {
            let items = unmarshal::<Vec<&RawStr>>(&t).map_or(1, |v| v.len());
            println!("ITEMS {items}");
            if let Ok(s) = std::env::var("SIDE") {
                c = peers(i.shape()).decoders(&t);
                c.retain(|c| c.name == s)
            }
            c[0].run(k.parse().unwrap()).unwrap();
            return;
        }
        if n == "gw" {
            c.push(untyped::arena_round_trip(&t))
        } else {
            c.extend(peers(i.shape()).decoders(&t));
        }
        let k = (300_000 / t.len()).max(1) as u64;
        let mut ts = vec![vec![]; c.len()];
        for r in 0..25 {
            for j in 0..c.len() {
                let best = |v: &Vec<f64>| v.iter().cloned().fold(9.0, f64::min);
                if r >= 3
                    && j > 0
                    && best(&ts[j]) > 1.15 * ts[1..].iter().map(best).fold(9.0, f64::min)
                {
                    continue;
                }
                c[j].run(1).unwrap();
                let s = cpu();
                c[j].run(k).unwrap();
                ts[j].push((cpu() - s) / k as f64);
            }
        }
        let q: Vec<f64> = ts
            .iter_mut()
            .map(|v| {
                v.sort_by(f64::total_cmp);
                v[v.len() / 6]
            })
            .collect();
        let j = (1..q.len()).min_by(|&a, &b| q[a].total_cmp(&q[b])).unwrap();
        println!(
            "{n:9} {:.2}  {:9.2}us  {} {}B",
            q[j] / q[0],
            q[0] * 1e6,
            c[j].name,
            t.len()
        );
    }
}
