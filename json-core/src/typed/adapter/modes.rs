//! Turns [modes](crate::context::mode) on for the length of one value.

use core::marker::PhantomData;

use super::{MarshalAs, UnmarshalAs};
use crate::context::mode;
use crate::options::switches::{REJECT_MISSING_MEMBERS, REJECT_NULL, REJECT_UNKNOWN_MEMBERS};
use crate::text::Decoder;
use crate::typed::read_facts::ReadFacts;
use crate::typed::slot::write;

/// `A`, with `MODES` on beside those of the type that the field belongs to.
pub struct WithModes<const MODES: u8, A>(PhantomData<A>);

impl<const MODES: u8, T, A: MarshalAs<T>> MarshalAs<T> for WithModes<MODES, A> {
    writes_as!(|value: &T, enc, pos| {
        enc.with_modes(enc.modes | MODES, |enc| write::<T, A>(enc, pos, value))
    });
    same_to_write!(value: T, [A], is_zero_as = is_zero_as, presence, facts);
}

impl<'de, const MODES: u8, T, A: UnmarshalAs<'de, T>> UnmarshalAs<'de, T> for WithModes<MODES, A> {
    reads_as!('de, T, |dec, pos, out| {
        dec.with_modes(dec.context.modes | MODES, |dec| A::__read(dec, pos, out))
    }, merge |value, dec, pos| {
        dec.with_modes(dec.context.modes | MODES, |dec| A::__merge(value, dec, pos))
    });
    same_to_read!(
        T,
        zero_as = A::zero_as,
        ReadFacts {
            reuse: A::__READ_FACTS.reuse.passed_on(),
            check: A::__READ_FACTS.check,
            ..A::__READ_FACTS.in_other_text()
        }
    );
}

/// The modes and the switches in force.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rules {
    modes: u8,
    switches: u64,
}

impl Rules {
    /// With just these modes. Strictness is kept in the switches, which reach every type inside.
    #[inline]
    pub(crate) fn with_modes(self, modes: u8) -> Self {
        const STRICT: u64 = REJECT_MISSING_MEMBERS | REJECT_NULL | REJECT_UNKNOWN_MEMBERS;
        let strict = if modes & mode::STRICT == 0 { 0 } else { STRICT };
        Self {
            modes,
            switches: self.switches | strict,
        }
    }
}

impl Decoder<'_> {
    #[inline]
    pub(crate) fn rules(&self) -> Rules {
        Rules {
            modes: self.context.modes,
            switches: self.options.flags,
        }
    }

    #[inline]
    pub(crate) fn set_rules(&mut self, rules: Rules) {
        (self.context.modes, self.options.flags) = (rules.modes, rules.switches);
    }

    /// Runs `read` with just these modes on.
    #[inline]
    pub(crate) fn with_modes<T>(&mut self, modes: u8, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.rules();
        self.set_rules(outer.with_modes(modes));
        let outcome = read(self);
        self.set_rules(outer);
        outcome
    }
}
