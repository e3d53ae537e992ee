//! Typed values in other layouts than one compact text: indented, and one to a line.

use std::io::BufRead;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use deser_json::{Indent, SerializerConfig, Trailing};

use crate::models::cdp_browser_protocol::Protocol;
use crate::models::records::Record;
use crate::models::twitter::Twitter;
use crate::typed::{Library, Scratch, Shape, libraries};
use crate::{Contender, DESER, JSONY, SERDE_JSON, SIMD_JSON, SONIC_RS, compare};

type Encode<T> = fn(&T) -> Result<Vec<u8>>;

/// Contenders that write the value that `input` holds, indented by two spaces, which jsony cannot do.
/// Each one's output is checked first.
#[inline(never)]
pub fn indenters(shape: Shape, input: &[u8]) -> Result<Vec<Contender<'static>>> {
    match shape {
        Shape::Twitter => indenters_of::<Twitter>(input),
        Shape::Records => indenters_of::<Vec<Record>>(input),
        Shape::Protocol => indenters_of::<Protocol>(input),
        _ => bail!("no peer indents {shape:?}"),
    }
}

fn indenters_of<T>(input: &[u8]) -> Result<Vec<Contender<'static>>>
where
    T: serde::Serialize + serde::de::DeserializeOwned + deser::Serialize + 'static,
{
    const PRETTY: SerializerConfig = SerializerConfig::builder()
        .pretty(Indent::Spaces(2))
        .build();
    let list: [(_, Encode<T>); 4] = [
        (SERDE_JSON, |value| Ok(serde_json::to_vec_pretty(value)?)),
        (SONIC_RS, |value| Ok(sonic_rs::to_vec_pretty(value)?)),
        (SIMD_JSON, |value| Ok(simd_json::to_vec_pretty(value)?)),
        (DESER, |value| Ok(PRETTY.to_string(value)?.into_bytes())),
    ];
    checked(sonic_rs::from_slice(input)?, &list, |output| {
        compare::same_json(input, output)
    })
}

/// Contenders that write the records of the array `input` into one buffer, a line each.
/// Each one's output is checked first.
#[inline(never)]
pub fn line_writers(input: &[u8]) -> Result<Vec<Contender<'static>>> {
    fn each(
        records: &[Record],
        append: impl Fn(&mut Vec<u8>, &Record) -> Result<()>,
    ) -> Result<Vec<u8>> {
        let mut output = Vec::new();
        for record in records {
            append(&mut output, record)?;
            output.push(b'\n');
        }
        Ok(output)
    }

    const LINES: SerializerConfig = SerializerConfig::builder()
        .trailing(Trailing::Newline)
        .build();
    let list: [(_, Encode<Vec<Record>>); 5] = [
        (SERDE_JSON, |all| {
            each(all, |out, one| Ok(serde_json::to_writer(out, one)?))
        }),
        (SONIC_RS, |all| {
            each(all, |out, one| Ok(sonic_rs::to_writer(out, one)?))
        }),
        (SIMD_JSON, |all| {
            each(all, |out, one| Ok(simd_json::to_writer(out, one)?))
        }),
        (JSONY, |all| {
            each(all, |out, one| {
                jsony::to_json_into(one, out);
                Ok(())
            })
        }),
        (DESER, |all| {
            let mut output = deser_json::Serializer::with_config(LINES);
            all.iter().try_for_each(|one| output.serialize(one))?;
            Ok(output.finish().into_bytes())
        }),
    ];
    checked(sonic_rs::from_slice(input)?, &list, |output| {
        same_lines(input, output)
    })
}

fn checked<T: 'static>(
    value: T,
    list: &[(&'static str, Encode<T>)],
    check: impl Fn(&[u8]) -> Result<()>,
) -> Result<Vec<Contender<'static>>> {
    let value = Rc::new(value);
    let contender = |&(name, encode): &(&'static str, Encode<T>)| {
        check(&encode(&value)?).with_context(|| format!("{name} encoded another value"))?;
        let value = Rc::clone(&value);
        Ok(Contender::new(name, move || encode(&value)))
    };
    list.iter().map(contender).collect()
}

/// Checks that `lines` holds the elements of `array`, one to a line.
#[inline(never)]
pub fn same_lines(array: &[u8], lines: &[u8]) -> Result<()> {
    let lines: Vec<_> = str::from_utf8(lines)?.lines().collect();
    compare::same_json(array, format!("[{}]", lines.join(",")).as_bytes())
}

/// Contenders that take a record from each line of a reader, and drop it.
#[inline(never)]
pub fn line_readers(input: &[u8]) -> Vec<Contender<'_>> {
    let reader = |library: Library<Record>| {
        Contender::new(library.name, move || read_lines(&library, input, drop))
    };
    libraries().into_iter().map(reader).collect()
}

/// Checks that every peer reads the lines of `input` as the records whose `Debug` text is `ours`.
#[inline(never)]
pub fn check_lines(input: &[u8], ours: &str) -> Result<()> {
    for library in libraries() {
        let mut records = Vec::new();
        read_lines(&library, input, |record| records.push(record))?;
        ensure!(
            format!("{records:?}") == ours,
            "{} decoded other records",
            library.name
        );
    }
    Ok(())
}

fn read_lines(
    library: &Library<Record>,
    mut input: &[u8],
    mut take: impl FnMut(Record),
) -> Result<()> {
    let (mut line, mut scratch) = (Vec::new(), Scratch::new());
    while input.read_until(b'\n', &mut line)? > 0 {
        take(std::hint::black_box((library.decode)(&line, &mut scratch)?));
        line.clear();
    }
    Ok(())
}
