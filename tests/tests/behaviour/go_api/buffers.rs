//! Reusing an encoder or decoder.

use json_core::{Decoder, Encoder, ErrorKind, Options, Token, Value};

#[test]
fn a_reset_decoder_remembers_nothing() {
    let (mut broken, mut next) = (&b"\n{\"a\": [1, x] 2 3"[..], &b"{\"a\": 1, \"a\": 2} ?"[..]);
    let mut dec = Decoder::from_reader(&mut broken, &Options::new());
    assert!(dec.unmarshal::<Value>().is_err());
    dec.reset(&mut next, &Options::new().allow_duplicate_names(true));
    assert_eq!((dec.offset(), dec.depth()), (0, 0));
    assert_eq!(dec.unread_buffer(), b"");
    assert_eq!(dec.unmarshal::<Value>().unwrap()["a"], 2);
    let error = dec.peek_kind().unwrap_err();
    assert_eq!(
        (error.kind(), error.line_column()),
        (ErrorKind::InvalidSyntax, Some((1, 18)))
    );
}

#[test]
fn a_reset_encoder_remembers_nothing() {
    let (mut first, mut second) = (Vec::new(), Vec::new());
    let mut enc = Encoder::new(&mut first, &Options::new());
    enc.write_token(Token::BeginArray).unwrap();
    enc.marshal("never finished").unwrap();
    enc.reset(&mut second, &Options::new().space_after_comma(true));
    enc.marshal(&[1, 2]).unwrap();
    assert_eq!(enc.offset(), 7);
    drop(enc);
    assert_eq!((&first[..], &second[..]), (&b""[..], &b"[1, 2]\n"[..]));
}

#[test]
fn a_buffer_of_any_size_is_used_again() {
    let long = vec!["some text"; 20_000];
    for stale in [0, 1, 100, 1 << 20] {
        let (mut buffer, mut memory) = (vec![b'7'; stale], Vec::new());
        for _ in 0..3 {
            let mut sent = Vec::new();
            let mut enc = Encoder::with_buffer(&mut sent, buffer, &Options::new());
            enc.marshal(&long).unwrap();
            buffer = enc.into_buffer();
            let mut reader = &sent[..];
            let mut dec = Decoder::with_buffer(&mut reader, buffer, &Options::new());
            assert_eq!(dec.unmarshal::<Vec<String>>().unwrap(), long);
            assert_eq!(dec.peek_kind().unwrap(), None);
            buffer = dec.into_buffer();
            assert!(buffer.is_empty() && buffer.capacity() >= stale.max(1));
            memory.push((buffer.as_ptr(), buffer.capacity()));
        }
        assert_eq!(memory[1], memory[2]);
    }
}
