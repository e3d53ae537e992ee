//! The constants that `json-core` finds a name by. Both layouts are documented on its `Field` and
//! `Table`.

use proc_macro2::{Literal, TokenStream, TokenTree};

/// `json-core` loads this many bytes of a name's text at once.
const PADDED_LEN: usize = 33;

/// The `text, len` arguments of a `Field` constructor.
pub fn name_arguments(name: &str) -> TokenStream {
    let mut text = format!(",\"{name}\":");
    text.push_str(&" ".repeat(PADDED_LEN.saturating_sub(text.len())));
    let (text, len) = (Literal::string(&text), number(name.len()));
    quote::quote!(#text, #len)
}

pub fn number(value: usize) -> TokenTree {
    Literal::usize_unsuffixed(value).into()
}

/// Whether some option would write the name with an escape.
pub fn may_be_escaped(name: &str) -> bool {
    name.chars()
        .any(|c| c < ' ' || matches!(c, '"' | '\\' | '<' | '>' | '&' | '\u{2028}' | '\u{2029}'))
}

/// Builds the hash table of `names`, each given with its position among the fields and aliases.
pub fn index(names: &[(usize, String)]) -> Literal {
    if names.is_empty() {
        return Literal::byte_string(b"");
    }
    // A few names are mostly compared in turn. Among many, each collision costs a mispredicted branch.
    let room = if names.len() <= 12 { 3 } else { 8 };
    let mut slots = vec![0_u16; (room * names.len()).next_power_of_two()];
    let mask = slots.len() - 1;
    for (position, name) in names {
        let mut slot = hash(name.as_bytes()) & mask;
        while slots[slot] != 0 {
            slot = (slot + 1) & mask;
        }
        slots[slot] = u16::try_from(position + 1).expect("a type has at most 65,535 JSON names");
    }
    let bytes: Vec<u8> = slots.into_iter().flat_map(u16::to_le_bytes).collect();
    Literal::byte_string(&bytes)
}

/// Must agree with the function of the same name in `json-core`.
fn hash(name: &[u8]) -> usize {
    let len = name.len();
    if len == 0 {
        return 0;
    }
    let sample = u32::from_le_bytes([len as u8, name[0], name[len / 2], name[len - 1]]);
    let mixed = sample.wrapping_add(u32::from(name[len.saturating_sub(2)]) * 0x9e37);
    (mixed.wrapping_mul(0x9e37_79b1) >> 16) as usize
}
