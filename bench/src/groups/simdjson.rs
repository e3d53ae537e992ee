//! `Document` and `validate` against the C++ library simdjson.

use std::ffi::{CStr, c_char, c_void};

use anyhow::{Result, ensure};
use bench_harness::{Group, Input, OURS, Target};
use bench_peers::Contender;

use super::dynamic::document_decoder;
use super::{large_and_strings, row};

unsafe extern "C" {
    fn dom_new(input: *const u8, len: usize) -> *mut c_void;
    fn dom_parse(dom: *mut c_void) -> bool;
    fn dom_free(dom: *mut c_void);
    safe fn dom_version() -> *const c_char;
}

/// A parser with its own copy of one input.
struct Dom(*mut c_void);

impl Dom {
    fn new(text: &[u8]) -> Self {
        // SAFETY: it copies exactly the slice.
        Self(unsafe { dom_new(text.as_ptr(), text.len()) })
    }

    fn parse(&mut self) -> Result<()> {
        // SAFETY: the pointer is from `dom_new`, and is freed only on drop.
        ensure!(unsafe { dom_parse(self.0) }, "simdjson refuses the input");
        Ok(())
    }
}

impl Drop for Dom {
    fn drop(&mut self) {
        // SAFETY: the pointer is from `dom_new`, and is not used again.
        unsafe { dom_free(self.0) }
    }
}

fn validator(text: &[u8]) -> Contender<'_> {
    Contender::new(OURS, || json_core::validate(text))
}

pub fn group() -> Group {
    let rows = |prefix, ours: fn(&[u8]) -> Contender<'_>, target| {
        let irregular = [Input::SyntheaFhir, Input::CdpBrowserProtocol];
        large_and_strings().chain(irregular).map(move |input| {
            row(prefix, input, move |session, text| {
                let mut dom = Dom::new(text);
                let theirs = Contender::new("simdjson", move || dom.parse());
                let outcome = session.race(text.len(), ours(text), vec![theirs])?;
                // SAFETY: it is a C string that lasts as long as the program.
                let version = unsafe { CStr::from_ptr(dom_version()) }.to_str()?;
                Ok(outcome
                    .target(Target::AtLeast(target))
                    .remark(version.to_owned()))
            })
        })
    };
    Group::new(
        "simdjson",
        "`Document` and `validate`, over simdjson's DOM. That picks the widest instructions of the processor, keeps \
         its buffers between calls, and does not look for duplicate names.",
        rows("document_", document_decoder, 0.9).chain(rows("validate_", validator, 1.0)),
    )
}
