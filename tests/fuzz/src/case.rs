//! Turns a fuzzer's bytes into options, a way of reading, and the input itself.

use std::io::{self, Read};

use json_core::{Error, ErrorKind, Options, Pointer};

/// Four bytes of switches, then one each for the limits, the reader, the padding and the target.
pub const HEADER: usize = 8;

/// Low enough that the stack budget, whose use depends on the build, never decides.
pub const MAX_DEPTH: usize = 24;

/// A reader's window first moves when this many bytes have been read.
const FIRST_WINDOW: usize = 4096;

const SWITCHES: [fn(Options, bool) -> Options; 32] = [
    Options::allow_duplicate_names,
    Options::allow_invalid_utf8,
    Options::escape_for_html,
    Options::escape_for_js,
    Options::preserve_raw_strings,
    Options::canonicalize_raw_ints,
    Options::canonicalize_raw_floats,
    Options::reorder_raw_objects,
    Options::space_after_colon,
    Options::space_after_comma,
    Options::multiline,
    Options::reject_bom,
    Options::deterministic,
    Options::stringify_numbers,
    Options::format_nil_slice_as_null,
    Options::format_nil_map_as_null,
    Options::omit_zero_struct_fields,
    Options::match_case_insensitive_names,
    Options::reject_unknown_members,
    Options::reject_missing_members,
    Options::format_byte_array_as_array,
    Options::format_bytes_with_legacy_semantics,
    Options::format_duration_as_nano,
    Options::match_case_sensitive_delimiter,
    Options::merge_with_legacy_semantics,
    Options::omit_empty_with_legacy_semantics,
    Options::parse_bytes_with_loose_rfc4648,
    Options::report_errors_with_legacy_semantics,
    Options::stringify_with_legacy_semantics,
    Options::unmarshal_array_from_any_length,
    Options::reject_null,
    Options::allow_loose_values,
];

pub struct Case<'a> {
    pub options: Options,
    /// For the target to choose a type or a sequence of calls with.
    pub choice: u8,
    pub text: &'a [u8],
    piece: u8,
    padding: u8,
}

impl<'a> Case<'a> {
    pub fn new(data: &'a [u8]) -> Option<Self> {
        let (&[a, b, c, d, limit, piece, padding, choice], text) =
            data.split_first_chunk::<HEADER>()?;
        let bits = u32::from_le_bytes([a, b, c, d]);
        let mut options = Options::new().max_depth(MAX_DEPTH);
        for (bit, switch) in SWITCHES.iter().enumerate() {
            options = switch(options, bits >> bit & 1 == 1);
        }
        options = match limit {
            0..192 => options,
            192..248 => options.max_value_bytes(usize::from(limit - 192)),
            248.. => options.max_depth(usize::from(limit - 248)),
        };
        Some(Self {
            options,
            choice,
            text,
            piece,
            padding,
        })
    }

    /// `text`, perhaps after so much whitespace that a reader's window moves inside it.
    pub fn padded(&self, text: &[u8]) -> Vec<u8> {
        let mut input = Vec::new();
        if self.padding > 0 {
            input.resize(FIRST_WINDOW - usize::from(self.padding), b' ');
            input[7] = b'\n';
        }
        input.extend_from_slice(text);
        input
    }

    pub fn reader<'i>(&self, input: &'i [u8]) -> Pieces<'i> {
        let padding = input
            .iter()
            .take_while(|byte| byte.is_ascii_whitespace())
            .count();
        let size = usize::from(self.piece) + 1;
        Pieces {
            rest: input,
            next: padding.max(size),
            size,
        }
    }

    /// The pieces in which [`reader`](Self::reader) gives `input`.
    pub fn chunks<'i>(&self, input: &'i [u8]) -> impl Iterator<Item = &'i [u8]> {
        let Pieces { next, size, .. } = self.reader(input);
        let (first, rest) = input.split_at(next.min(input.len()));
        [first].into_iter().chain(rest.chunks(size))
    }

    /// The options without a size limit, which output may pass though its input did not.
    pub fn unlimited(&self) -> Options {
        self.options.clone().max_value_bytes(usize::MAX)
    }
}

/// A reader that returns pieces of one size, after any leading whitespace.
pub struct Pieces<'a> {
    rest: &'a [u8],
    next: usize,
    size: usize,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = std::mem::replace(&mut self.next, self.size).min(buffer.len());
        self.rest.read(&mut buffer[..len])
    }
}

pub type Position = (ErrorKind, Pointer, u64, Option<(u64, u64)>);

/// What must not depend on how the input arrived. It also checks that the message is fit for a log.
pub fn position(error: &Error) -> Position {
    assert!(!error.to_string().contains(char::is_control), "{error:?}");
    (
        error.kind(),
        error.pointer().clone(),
        error.offset(),
        error.line_column(),
    )
}

/// Checks that `output` is JSON, and has no character that the options promise to escape.
pub fn check_output(options: &Options, output: &str) {
    assert!(std::str::from_utf8(output.as_bytes()).is_ok());
    let options = options.clone().max_value_bytes(usize::MAX);
    if let Err(error) = options.validate(output) {
        panic!("{error} in {output}");
    }
    assert!(
        !options.get_escape_for_html() || !output.contains(['<', '>', '&']),
        "{output}"
    );
    assert!(
        !options.get_escape_for_js() || !output.contains(['\u{2028}', '\u{2029}']),
        "{output}"
    );
}
