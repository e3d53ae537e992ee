//! The settings of a call. The layers above add the calls themselves as methods.

mod join;
pub(crate) mod switches;

use alloc::string::String;
use alloc::sync::Arc;
use core::any::Any;
use core::fmt;
use core::panic::{RefUnwindSafe, UnwindSafe};

use switches::{COLON_SPACING_CHOSEN, MULTILINE, SPACE_AFTER_COLON};

/// Whether a call stops short of the end of its thread's stack, whatever its own limit.
const KNOWS_STACK_END: bool = cfg!(all(
    feature = "std",
    any(
        target_os = "linux",
        target_os = "android",
        target_vendor = "apple",
        windows
    )
));

const DEFAULT_STACK_BYTES: usize = match (cfg!(target_family = "wasm"), cfg!(debug_assertions)) {
    // Unoptimised frames are several times as large. Of Rust's 2 MiB, this leaves enough to drop the
    // deepest `Value`.
    (false, true) if KNOWS_STACK_END => 1472 << 10,
    (false, _) => 1 << 20,
    // WebAssembly has two stacks of 1 MiB, and no way to ask how much is left. Unoptimised code fills
    // the engine's own three times as fast as the one that is measured.
    (true, false) => 512 << 10,
    (true, true) => 192 << 10,
};

/// The settings for reading and writing, with every call as a method.
///
/// [`Options::new`] behaves as Go's v2, and [`Options::v1`] as Go's `encoding/json`.
/// [`Options::strict`] also refuses absent members, `null` and unknown members.
/// Options are cheap to clone and can be shared between threads.
///
/// ```
/// use json_core::Options;
///
/// let pretty = Options::new().indent("  ");
/// assert_eq!(pretty.marshal(&[1, 2])?, "[\n  1,\n  2\n]");
/// # Ok::<(), json_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Options {
    pub(crate) flags: u64,
    /// The flags and limits that have been set, even to their defaults, and so count in a `join`.
    chosen_flags: u64,
    /// A bit for each registered type, chosen by its `TypeId`, so that other types need no lookup.
    pub(crate) marshaler_filter: u64,
    pub(crate) unmarshaler_filter: u64,
    max_depth: usize,
    max_value_bytes: usize,
    max_stack_bytes: usize,
    max_retry_factor: usize,
    max_errors: usize,
    shared: Option<Arc<Shared>>,
}

// No call changes its options, and a registered function is `Sync`, so it guards its own state.
impl UnwindSafe for Options {}
impl RefUnwindSafe for Options {}

/// The settings that own memory.
#[derive(Clone, Default)]
pub(crate) struct Shared {
    indent: Option<String>,
    indent_prefix: Option<String>,
    /// The registries, whose types only the typed layer knows.
    pub(crate) marshalers: Option<Arc<dyn Any + Send + Sync>>,
    pub(crate) unmarshalers: Option<Arc<dyn Any + Send + Sync>>,
}

/// A limit's bit is in `chosen_flags` only, above those of the switches.
macro_rules! limits {
    ($($(#[$doc:meta])* $set:ident, $get:ident, $chosen:ident = $bit:literal;)*) => {$(
        const $chosen: u64 = 1 << $bit;

        $(#[$doc])*
        #[must_use]
        #[inline]
        pub const fn $set(mut self, limit: usize) -> Self {
            self.$set = limit;
            self.chosen_flags |= Self::$chosen;
            self
        }

        #[doc = concat!("The value of [`", stringify!($set), "`](Self::", stringify!($set), ").")]
        #[inline]
        pub const fn $get(&self) -> usize {
            self.$set
        }
    )*
        fn join_limits(mut self, later: &Self) -> Self {
            $(if later.chosen_flags & Self::$chosen != 0 {
                self = self.$set(later.$set);
            })*
            self
        }
    };
}

impl Options {
    /// The defaults, which are those of Go's `encoding/json/v2`.
    #[inline]
    pub const fn new() -> Self {
        Self {
            flags: 0,
            chosen_flags: 0,
            marshaler_filter: 0,
            unmarshaler_filter: 0,
            max_depth: 1024,
            max_value_bytes: 1 << 30,
            max_stack_bytes: DEFAULT_STACK_BYTES,
            max_retry_factor: 64,
            max_errors: 100,
            shared: None,
        }
    }

    /// The behaviour of Go's original `encoding/json`. Each of its switches can be turned off.
    #[doc(alias = "DefaultOptionsV1")]
    pub const fn v1() -> Self {
        Self::new().switch(switches::V1, true)
    }

    /// Refuses absent members, unknown members, and `null` in place of a value.
    pub const fn strict() -> Self {
        Self::new()
            .reject_missing_members(true)
            .reject_null(true)
            .reject_unknown_members(true)
    }

    /// The limit on a stack whose end is not known, where a debug build's default would be rash.
    pub(crate) fn blind_stack_bytes(&self) -> usize {
        match self.chosen_flags & Self::MAX_STACK_BYTES {
            0 => 1 << 20,
            _ => usize::MAX,
        }
    }

    /// Changes `max_depth`, unless the user has set it.
    #[cfg(feature = "serde")]
    pub(crate) fn set_default_max_depth(&mut self, limit: usize) {
        if self.chosen_flags & Self::MAX_DEPTH == 0 {
            self.max_depth = limit;
        }
    }

    limits! {
        /// How deep arrays and objects may nest: 1,024 by default.
        max_depth, get_max_depth, MAX_DEPTH = 59;
        /// The most input that one token, raw value or unmarshalled value, or the remembered
        /// names of the open objects, may take: 1 GiB by default.
        max_value_bytes, get_max_value_bytes, MAX_VALUE_BYTES = 60;
        /// How much of the thread's stack one call may use before it gives up with
        /// [`TooDeep`](crate::ErrorKind::TooDeep): 1 MiB by default, or 1,472 KiB in a debug build on the
        /// systems named below. On WebAssembly it is 512 KiB,
        /// or 192 KiB in a debug build.
        ///
        /// With `std` on Linux, Android, Windows and Apple's systems, a call also gives up before
        /// the thread's stack ends. Elsewhere, keep this below what the thread has to spare.
        max_stack_bytes, get_max_stack_bytes, MAX_STACK_BYTES = 61;
        /// How many times its own size, beyond the first MiB, may be spent on variants of
        /// untagged enums that do not fit a value: 64 by default.
        max_retry_factor, get_max_retry_factor, MAX_RETRY_FACTOR = 62;
        /// How many errors [`unmarshal_all`](Self::unmarshal_all) reports: 100 by default, and
        /// always at least one.
        max_errors, get_max_errors, MAX_ERRORS = 63;
    }

    /// Writes a space after each colon. Unless set, it follows [`multiline`](Self::multiline).
    #[must_use]
    pub const fn space_after_colon(self, on: bool) -> Self {
        self.switch(COLON_SPACING_CHOSEN, true)
            .switch(SPACE_AFTER_COLON, on)
    }

    /// Whether a space is written after each colon.
    #[inline]
    pub const fn get_space_after_colon(&self) -> bool {
        self.has(SPACE_AFTER_COLON) || (self.has(MULTILINE) && !self.has(COLON_SPACING_CHOSEN))
    }

    /// Turns [`multiline`](Self::multiline) on, with this indentation for each level.
    /// Anything but spaces and tabs makes writing fail.
    #[must_use]
    #[doc(
        alias = "pretty",
        alias = "to_writer_pretty",
        alias = "WithIndent",
        alias = "MarshalIndent"
    )]
    pub fn indent(mut self, indent: &str) -> Self {
        self.shared_mut().indent = Some(indent.into());
        self.multiline(true)
    }

    /// The indentation for each level of multiline output.
    pub fn get_indent(&self) -> &str {
        let chosen = self.shared().and_then(|shared| shared.indent.as_deref());
        chosen.unwrap_or("\t")
    }

    /// Turns [`multiline`](Self::multiline) on, and starts each line but the first with `prefix`.
    /// Anything but spaces and tabs makes writing fail.
    #[must_use]
    pub fn indent_prefix(mut self, prefix: &str) -> Self {
        self.shared_mut().indent_prefix = Some(prefix.into());
        self.multiline(true)
    }

    /// What each line of multiline output but the first starts with.
    pub fn get_indent_prefix(&self) -> &str {
        let chosen = self.shared().and_then(|all| all.indent_prefix.as_deref());
        chosen.unwrap_or("")
    }

    /// Turns every fast path off. For this crate's own tests.
    #[doc(hidden)]
    #[must_use]
    pub const fn __general_paths_only(self) -> Self {
        self.switch(switches::GENERAL_PATHS_ONLY, true)
    }

    /// Whether any of `flags` is on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn has(&self, flags: u64) -> bool {
        self.flags & flags != 0
    }

    #[inline]
    pub(crate) const fn switch(mut self, flags: u64, on: bool) -> Self {
        self.chosen_flags |= flags;
        match on {
            true => self.flags |= flags,
            false => self.flags &= !flags,
        }
        self
    }

    #[inline]
    pub(crate) fn shared(&self) -> Option<&Shared> {
        self.shared.as_deref()
    }

    pub(crate) fn shared_mut(&mut self) -> &mut Shared {
        Arc::make_mut(self.shared.get_or_insert_default())
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

/// Shows the switches that are on, the whitespace and the limits.
impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Options");
        for (name, _) in switches::NAMED.iter().filter(|(_, flag)| self.has(*flag)) {
            shown.field(name, &true);
        }
        shown
            .field("space_after_colon", &self.get_space_after_colon())
            .field("indent", &self.get_indent())
            .field("indent_prefix", &self.get_indent_prefix())
            .field("max_depth", &self.max_depth)
            .field("max_value_bytes", &self.max_value_bytes)
            .field("max_stack_bytes", &self.max_stack_bytes)
            .field("max_retry_factor", &self.max_retry_factor)
            .field("max_errors", &self.max_errors)
            .finish_non_exhaustive()
    }
}
