//! The public calls compile as a program would naturally write them.

use std::fmt::Debug;
use std::hash::Hash;
use std::io::{Cursor, Read, Write};
use std::iter::FusedIterator;
use std::panic::{RefUnwindSafe, UnwindSafe};

use json_core::document::Node;
use json_core::{
    Category, Decoder, Document, Encoder, Error, ErrorKind, Foreign, JsonMarshal, Kind, Map,
    Marshalers, Number, Options, Pointer, RawStr, RawValue, Result, Token, Unmarshalers, Value,
    canonicalize, marshal, marshal_append, marshal_write, reformat, stream, unmarshal,
    unmarshal_into, unmarshal_read, validate,
};

#[test]
fn every_call_takes_every_kind_of_input() -> Result<()> {
    macro_rules! each {
        ($($input:expr),*) => {$({
            let (input, options) = ($input, Options::new());
            assert_eq!(unmarshal::<Vec<u16>>(input)?, [1]);
            assert_eq!(options.unmarshal::<Vec<u16>>(input)?, [1]);
            let (mut first, mut second) = ([0_u16], [0_u16]);
            unmarshal_into(input, &mut first)?;
            options.unmarshal_into(input, &mut second)?;
            assert_eq!((first, second), ([1], [1]));
            validate(input).and(options.validate(input))?;
            assert_eq!([reformat(input)?, options.reformat(input)?], ["[1]"; 2]);
            assert_eq!([canonicalize(input)?, options.canonicalize(input)?], ["[1]"; 2]);
            assert_eq!(RawValue::parse(input)?.as_str(), "[ 1]");
            assert_eq!(Decoder::from_slice(input, &options).read_value()?.as_str(), "[ 1]");
        })*};
    }
    let (string, bytes) = (String::from("[ 1]"), b"[ 1]".to_vec());
    let raw = RawValue::parse("[ 1]")?;
    each!("[ 1]", b"[ 1]", &string, &bytes, &bytes[..], &raw, &*raw);
    Ok(())
}

#[test]
fn readers_writers_and_values_may_be_trait_objects() -> Result<()> {
    let values: [Box<dyn JsonMarshal>; 2] = [Box::new(1), Box::new("a")];
    let mut out = Vec::new();
    marshal_append(&mut out, &*values[0])?;
    marshal_write(&mut out as &mut dyn Write, &values)?;
    assert_eq!(out, br#"1[1,"a"]"#);
    assert_eq!(marshal::<str>("a")?, r#""a""#);
    let reader: Box<dyn Read> = Box::new(&b"7"[..]);
    assert_eq!(unmarshal_read::<u8>(reader)?, 7);
    Ok(())
}

#[test]
fn coders_outlive_their_options() -> Result<()> {
    let (mut input, mut out) = (Cursor::new("[1, {}] 2"), Cursor::new(Vec::new()));
    let mut dec = Decoder::from_reader(&mut input, &Options::new());
    let mut enc = Encoder::new(&mut out, &Options::new());
    enc.write_token(dec.read_token()?.unwrap())?;
    enc.marshal(&dec.unmarshal::<u8>()?)?;
    enc.write_value(dec.read_value()?)?;
    enc.write_value("null")?;
    enc.write_value(b"true")?;
    enc.write_token(Token::EndArray)?;
    enc.flush()?;
    let place: (u64, usize, Pointer) = (dec.offset(), dec.depth(), dec.pointer());
    assert_eq!(place, (6, 1, "/1".parse()?));
    assert_eq!(out.into_inner(), b"[1,{},null,true]\n");
    Ok(())
}

#[test]
fn stream_iterators_outlive_their_options() {
    fn on_a_thread(
        items: impl FusedIterator<Item = Result<u8>> + Debug + Send + 'static,
    ) -> Vec<u8> {
        let thread = std::thread::spawn(|| items.map(Result::unwrap).collect());
        thread.join().unwrap()
    }
    let values = stream::values::<u8>(Cursor::new("1 2"), &Options::new());
    let lines = stream::lines::<u8>(Cursor::new("1\n2"), &Options::new());
    let pointer = String::from("/0");
    let elements = stream::elements::<u8>(Cursor::new("[[1,2]]"), &pointer, &Options::new());
    drop(pointer);
    assert_eq!(on_a_thread(values), [1, 2]);
    assert_eq!(on_a_thread(lines), [1, 2]);
    assert_eq!(on_a_thread(elements), [1, 2]);

    fn boxed(text: String) -> Box<dyn Iterator<Item = Result<u8>> + Send> {
        Box::new(stream::values(Cursor::new(text), &Options::new()))
    }
    fn named(text: &str) -> impl Iterator<Item = Result<u8>> {
        stream::Values::new(text.as_bytes(), &Options::new())
    }
    assert_eq!(boxed("1 2".into()).sum::<Result<u8>>().unwrap(), 3);
    assert_eq!(named("1 2").sum::<Result<u8>>().unwrap(), 3);
}

#[test]
fn public_types_have_the_common_traits() {
    fn shareable<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    fn key<T: Eq + Hash + ?Sized>() {}
    fn default<T: Default>() {}
    macro_rules! check {
        ($($check:ident: $($type:ty),*;)*) => { $($($check::<$type>();)*)* };
    }
    check! {
        shareable: Error, ErrorKind, Category, Options, Marshalers, Unmarshalers, Pointer, Kind,
            Token, RawValue, &RawStr, Value, Number, Map, Document, &Node, Foreign<u8>;
        key: ErrorKind, Category, Pointer, Kind, Token, RawValue, RawStr, Value, Number, Map;
        default: Options, Marshalers, Unmarshalers, Pointer, RawValue, &RawStr, Value, &Value,
            Number, Map, Document, &Node;
    }
    assert_eq!(size_of::<Error>(), size_of::<usize>());
}
