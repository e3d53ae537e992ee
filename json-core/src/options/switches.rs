//! The options that are on or off, one bit each. Those that hot loops test together have the low 31
//! bits, which fit in an instruction.

use super::Options;

macro_rules! switches {
    ($($(#[$doc:meta])* $set:ident, $get:ident, $flag:ident = $bit:literal;)*) => {
        $(pub(crate) const $flag: u64 = 1 << $bit;)*

        pub(crate) const NAMED: &[(&str, u64)] = &[$((stringify!($set), $flag),)*];

        impl Options {
            $(
                $(#[$doc])*
                #[must_use]
                #[inline]
                pub const fn $set(self, on: bool) -> Self {
                    self.switch($flag, on)
                }

                #[doc = concat!("Whether [`", stringify!($set), "`](Self::", stringify!($set), ") is on.")]
                #[inline]
                pub const fn $get(&self) -> bool {
                    self.has($flag)
                }
            )*
        }
    };
}

switches! {
    /// Accepts an object that has one name twice. When reading, a later member merges into the
    /// earlier.
    allow_duplicate_names, get_allow_duplicate_names, ALLOW_DUPLICATE_NAMES = 0;
    /// Reads each invalid byte and each lone surrogate as U+FFFD.
    allow_invalid_utf8, get_allow_invalid_utf8, ALLOW_INVALID_UTF8 = 1;
    /// Writes `<`, `>` and `&` as `\u` escapes, everywhere.
    escape_for_html, get_escape_for_html, ESCAPE_FOR_HTML = 2;
    /// Writes U+2028 and U+2029 as `\u` escapes, everywhere.
    escape_for_js, get_escape_for_js, ESCAPE_FOR_JS = 3;
    /// Keeps the escapes of strings in raw values as they are spelled.
    preserve_raw_strings, get_preserve_raw_strings, PRESERVE_RAW_STRINGS = 4;
    /// Writes the integers of raw values as RFC 8785 does, which rounds those beyond 2^53.
    canonicalize_raw_ints, get_canonicalize_raw_ints, CANONICALIZE_RAW_INTS = 5;
    /// Writes the other numbers of raw values as RFC 8785 does.
    canonicalize_raw_floats, get_canonicalize_raw_floats, CANONICALIZE_RAW_FLOATS = 6;
    /// Sorts the members of raw values by the UTF-16 code units of their names.
    reorder_raw_objects, get_reorder_raw_objects, REORDER_RAW_OBJECTS = 7;
    /// Writes a space after each comma.
    space_after_comma, get_space_after_comma, SPACE_AFTER_COMMA = 8;
    /// Writes each element and member on its own line, indented by tabs unless
    /// [`indent`](Self::indent) says otherwise.
    multiline, get_multiline, MULTILINE = 9;
    /// Refuses a UTF-8 byte order mark, which is otherwise skipped at the start of the input and
    /// between the values of a stream.
    reject_bom, get_reject_bom, REJECT_BOM = 10;
    /// Writes every map sorted by the bytes of its names, and every hash set by its elements' JSON.
    #[doc(alias = "sort_keys")]
    deterministic, get_deterministic, DETERMINISTIC = 11;
    /// Writes typed numbers in quotes, and reads them only in quotes.
    stringify_numbers, get_stringify_numbers, STRINGIFY_NUMBERS = 12;
    /// Writes an empty sequence as `null`, unless it is directly inside a `Some`.
    format_nil_slice_as_null, get_format_nil_slice_as_null, FORMAT_NIL_SLICE_AS_NULL = 13;
    /// Writes an empty map as `null`, unless it is directly inside a `Some`.
    format_nil_map_as_null, get_format_nil_map_as_null, FORMAT_NIL_MAP_AS_NULL = 14;
    /// Treats every field as `omitzero`.
    omit_zero_struct_fields, get_omit_zero_struct_fields, OMIT_ZERO_STRUCT_FIELDS = 15;
    /// Treats every field without `case = "strict"` as `case = "ignore"`.
    match_case_insensitive_names, get_match_case_insensitive_names, MATCH_CASE_INSENSITIVE_NAMES = 16;
    /// Treats every struct without a catch-all as `reject_unknown`.
    #[doc(alias = "deny_unknown_fields", alias = "DisallowUnknownFields")]
    reject_unknown_members, get_reject_unknown_members, REJECT_UNKNOWN_MEMBERS = 17;
    /// Treats every struct as `required`.
    reject_missing_members, get_reject_missing_members, REJECT_MISSING_MEMBERS = 18;
    /// Refuses `null` wherever it would give a zero or a default. An `Option`, a unit, a dynamic or
    /// raw value and an `emitnull` field still take it.
    reject_null, get_reject_null, REJECT_NULL = 30;
    /// Also reads other spellings of the same value: `25.0` for an integer, a number with or
    /// without quotes, any kind of base64, and more forms of times and durations.
    allow_loose_values, get_allow_loose_values, ALLOW_LOOSE_VALUES = 31;
    /// Writes a whole float as `2.0`, so that it reads back as a float.
    format_float_with_point, get_format_float_with_point, FORMAT_FLOAT_WITH_POINT = 42;
    /// Reads `//` and `/* */` comments wherever whitespace may stand. None is ever written.
    #[doc(alias = "jsonc")]
    allow_comments, get_allow_comments, ALLOW_COMMENTS = 43;
    /// Reads one comma after the last element or member. None is ever written.
    allow_trailing_commas, get_allow_trailing_commas, ALLOW_TRAILING_COMMAS = 44;
    /// Writes and reads `[u8; N]` as an array of numbers.
    format_byte_array_as_array, get_format_byte_array_as_array, FORMAT_BYTE_ARRAY_AS_ARRAY = 19;
    /// Also reads bytes from an array of numbers.
    format_bytes_with_legacy_semantics, get_format_bytes_with_legacy_semantics, FORMAT_BYTES_WITH_LEGACY_SEMANTICS = 20;
    /// Writes and reads a duration that has no `format` as a number of nanoseconds.
    format_duration_as_nano, get_format_duration_as_nano, FORMAT_DURATION_AS_NANO = 41;
    /// Makes `_` and `-` count when case is ignored.
    match_case_sensitive_delimiter, get_match_case_sensitive_delimiter, MATCH_CASE_SENSITIVE_DELIMITER = 22;
    /// When merging, `null` leaves scalars, arrays and structs alone, elements merge, and map
    /// values are replaced.
    merge_with_legacy_semantics, get_merge_with_legacy_semantics, MERGE_WITH_LEGACY_SEMANTICS = 23;
    /// Makes `omitempty` drop `false`, 0, `None` and anything of length 0, and nothing else.
    omit_empty_with_legacy_semantics, get_omit_empty_with_legacy_semantics, OMIT_EMPTY_WITH_LEGACY_SEMANTICS = 24;
    /// Skips CR and LF in base64 and base32.
    parse_bytes_with_loose_rfc4648, get_parse_bytes_with_loose_rfc4648, PARSE_BYTES_WITH_LOOSE_RFC4648 = 37;
    /// Accepts a one-digit hour, and a comma before the fraction, in RFC 3339.
    parse_time_with_loose_rfc3339, get_parse_time_with_loose_rfc3339, PARSE_TIME_WITH_LOOSE_RFC3339 = 26;
    /// Validates the whole value before anything is stored, and gives an ambiguous name to the
    /// first field.
    report_errors_with_legacy_semantics, get_report_errors_with_legacy_semantics, REPORT_ERRORS_WITH_LEGACY_SEMANTICS = 27;
    /// Lets a quoted number have leading zeros or be `"null"`.
    stringify_with_legacy_semantics, get_stringify_with_legacy_semantics, STRINGIFY_WITH_LEGACY_SEMANTICS = 28;
    /// Fills a fixed-length array with zeros, or drops the excess, when the input's length differs.
    unmarshal_array_from_any_length, get_unmarshal_array_from_any_length, UNMARSHAL_ARRAY_FROM_ANY_LENGTH = 29;
}

pub(crate) const SPACE_AFTER_COLON: u64 = 1 << 32;
/// `space_after_colon` was set, so `multiline` does not imply it.
pub(super) const COLON_SPACING_CHOSEN: u64 = 1 << 33;
/// A function is registered for a type that cannot be recognised.
pub(crate) const BAD_MARSHALER: u64 = 1 << 34;
pub(crate) const BAD_UNMARSHALER: u64 = 1 << 35;

/// `canonicalize` refuses the numbers that its switches would turn into others.
pub(crate) const CANONICALIZE_EXACTLY: u64 = 1 << 36;

/// The text was made from what a serde format had read, and a float in it may have lost digits.
#[cfg(any(feature = "serde", feature = "rust_decimal"))]
pub(crate) const FLOATS_MAY_BE_ROUNDED: u64 = 1 << 50;

/// Turns every fast path off, so that tests can hold each to the general one.
pub(crate) const GENERAL_PATHS_ONLY: u64 = 1 << 25;
/// A function is registered for a type that the struct drivers handle themselves.
pub(crate) const SCALAR_MARSHALER: u64 = 1 << 40;
pub(crate) const SCALAR_UNMARSHALER: u64 = 1 << 21;

/// The switches that put whitespace in the output.
pub(crate) const SPACED: u64 = SPACE_AFTER_COLON | SPACE_AFTER_COMMA | MULTILINE;
/// The switches that escape more than JSON requires.
pub(crate) const EXTRA_ESCAPES: u64 = ESCAPE_FOR_HTML | ESCAPE_FOR_JS;

pub(crate) const V1: u64 = ALLOW_DUPLICATE_NAMES
    | ALLOW_INVALID_UTF8
    | ESCAPE_FOR_HTML
    | ESCAPE_FOR_JS
    | PRESERVE_RAW_STRINGS
    | DETERMINISTIC
    | FORMAT_NIL_SLICE_AS_NULL
    | FORMAT_NIL_MAP_AS_NULL
    | MATCH_CASE_INSENSITIVE_NAMES
    | FORMAT_BYTE_ARRAY_AS_ARRAY
    | FORMAT_BYTES_WITH_LEGACY_SEMANTICS
    | FORMAT_DURATION_AS_NANO
    | MATCH_CASE_SENSITIVE_DELIMITER
    | MERGE_WITH_LEGACY_SEMANTICS
    | OMIT_EMPTY_WITH_LEGACY_SEMANTICS
    | PARSE_BYTES_WITH_LOOSE_RFC4648
    | PARSE_TIME_WITH_LOOSE_RFC3339
    | REPORT_ERRORS_WITH_LEGACY_SEMANTICS
    | STRINGIFY_WITH_LEGACY_SEMANTICS
    | UNMARSHAL_ARRAY_FROM_ANY_LENGTH;
