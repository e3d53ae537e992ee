//! Ends an object: gives absent members their zeros and puts the parts together, or on failure
//! takes apart what has been built.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::fields::drop_fields;
use super::session::{DONE, OPEN, Session, Start};
use super::variant::Allocation;
use super::{Dropper, Owner, Part, Read, Spot, Wrapper, release_all};
use crate::error::Shown;
use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;
use crate::table::{Enum, Node, OWN_BITS, Shape, Style, Table, Tagging, flag};
use crate::text::Decoder;

/// What keeps a value from being finished.
#[derive(Default)]
struct Lacks {
    /// The names of the absent members that have no zero, to be reported together.
    names: Vec<&'static str>,
    /// One of them is not `required`, so the message must give the reason.
    needs_reason: bool,
    /// The error of a `validate`.
    invalid: Option<Error>,
    /// A zero is being made, which a type with `validate` does not have.
    is_zero: bool,
}

#[cold]
pub(super) fn missing_members(names: &[&str], needs_reason: bool, options: &Options) -> Error {
    const MOST_LISTED: usize = 16;
    let listed = names
        .iter()
        .take(MOST_LISTED)
        .map(|name| format!("\"{}\"", Shown(name)));
    let listed: String = listed.collect::<Vec<_>>().join(", ");
    let plural = if names.len() > 1 { "s" } else { "" };
    let more = if names.len() > MOST_LISTED {
        ", …"
    } else {
        ""
    };
    let reason = if options.get_reject_missing_members() {
        "; under `reject_missing_members` a field needs `default` or an `Option` to be absent"
    } else if needs_reason {
        "; a field whose type has no zero needs `default` or an `Option` to be absent"
    } else {
        ""
    };
    Error::new(
        ErrorKind::MissingMember,
        format!("missing member{plural} {listed}{more}{reason}"),
    )
}

impl Session {
    /// The object that started at the stream offset `start` has ended at `end`.
    #[inline]
    pub(super) unsafe fn finish(
        &mut self,
        dec: &mut Decoder<'_>,
        start: u64,
        end: usize,
    ) -> Result<usize> {
        let mut lacks = Lacks::default();
        // SAFETY: the session's own state is passed on.
        match unsafe { self.finish_root(&mut lacks) } {
            true => Ok(end),
            false => Err(dec.reject(
                lacks.invalid.unwrap_or_else(|| {
                    missing_members(&lacks.names, lacks.needs_reason, &dec.options)
                }),
                start,
                end,
            )),
        }
    }

    #[inline]
    unsafe fn finish_root(&mut self, lacks: &mut Lacks) -> bool {
        // SAFETY: the session's own state is passed on.
        self.is_finished = unsafe {
            match self.start {
                Start::Part(part) => self.finish_part(part, lacks),
                Start::Spot(spot) => self.assemble(spot, lacks),
            }
        };
        self.is_finished
    }

    /// Returns whether every field and embed of the part is complete.
    unsafe fn finish_part(&mut self, part: Part, lacks: &mut Lacks) -> bool {
        let mut is_complete = true;
        if part.is_fresh && !self.bits.has_all(part.first, part.table.fields.len()) {
            for (index, field) in part.table.fields.iter().enumerate() {
                if self.bits.has(part.first + index) {
                    continue;
                }
                // SAFETY: the field is fresh, as its bit says.
                if unsafe { field.fill(part.place.field(part.table, index), true, self.requires_all) }
                    // SAFETY: as above.
                    || unsafe { self.fill_shadowed(part, index) }
                {
                    self.bits.set(part.first + index);
                } else {
                    lacks.names.push(field.name());
                    lacks.needs_reason |= !field.is_required(self.requires_all);
                    is_complete = false;
                }
            }
        }
        for (index, embed, bit) in part.table.numbered_embeds(part.first) {
            // SAFETY: the embed is one of this part's.
            is_complete &= unsafe { self.finish_spot(part.spot(index, embed, bit), lacks) };
        }
        is_complete
    }

    /// A field that another shadows can never be present, so it cannot be required.
    #[cold]
    unsafe fn fill_shadowed(&self, part: Part, index: usize) -> bool {
        let field = &part.table.fields[index];
        let winner = self
            .root()
            .exact(field.name_bytes(), &|bit| self.variant_at(bit));
        winner.is_some_and(|winner| winner.bit != part.first + index)
            // SAFETY: the field is fresh, and the function is that of its type.
            && unsafe { (field.ops().zero)(part.place.field(part.table, index), true) }
    }

    /// Completes an embedded value and validates it.
    unsafe fn finish_spot(&mut self, spot: Spot, lacks: &mut Lacks) -> bool {
        // SAFETY: passed on; the hook is that of the value, which is complete by then.
        unsafe {
            if !self.bits.has(spot.bit + DONE) && !self.assemble(spot, lacks) {
                return false;
            }
            self.bits.set(spot.bit + DONE);
            match spot.node.hook {
                None => true,
                Some(_) if lacks.is_zero => false,
                Some(validate) => validate(spot.value)
                    .map_err(|error| lacks.invalid.get_or_insert(error))
                    .is_ok(),
            }
        }
    }

    /// Makes a complete value at `spot`, and returns whether that could be done.
    unsafe fn assemble(&mut self, spot: Spot, lacks: &mut Lacks) -> bool {
        // SAFETY: the functions are those of the node, and a value is wrapped once it is complete.
        unsafe {
            match &spot.node.shape {
                Shape::Struct(table) => return self.finish_part(spot.part(table), lacks),
                Shape::Enum(shape) => return self.assemble_enum(spot, shape, lacks),
                Shape::Rest(rest) if spot.is_fresh => (rest.empty)(spot.value, true),
                Shape::Rest(_) => {}
                Shape::Wrapper(_, Wrapper::Option { none, .. })
                    if !self.bits.has(spot.bit + OWN_BITS + OPEN) =>
                {
                    if spot.is_fresh {
                        none(spot.value, true);
                    }
                }
                Shape::Wrapper(inner, wrapper) => {
                    let inside = self.open(spot, inner, wrapper);
                    if !self.finish_spot(inside, lacks) {
                        return false;
                    }
                    if let (Wrapper::Option { wrap, .. }, true) = (wrapper, inside.is_fresh) {
                        wrap(spot.value, inside.value);
                    }
                }
            }
        }
        true
    }

    unsafe fn assemble_enum(
        &mut self,
        spot: Spot,
        shape: &'static Enum<Read>,
        lacks: &mut Lacks,
    ) -> bool {
        let requires_all = self.requires_all;
        let choice = self.choice(spot, shape);
        let (variant, is_begun) = (choice.variant, choice.building.is_some());
        if !spot.is_fresh
            && !is_begun
            && variant.is_none_or(|variant| shape.lifted(variant).is_none())
        {
            return true;
        }
        // SAFETY: the spot is the enum's, and the variant is built once its payload is complete.
        unsafe {
            let Some(building) = self.building(spot, shape) else {
                let names = shape.own_names().fields.iter().map(|field| field.name());
                lacks
                    .names
                    .extend(names.take(if let Tagging::External = shape.tagging {
                        usize::MAX
                    } else {
                        1
                    }));
                return false;
            };
            let (payload, body) = (building.payload, building.body());
            if variant.is_some_and(|variant| shape.lifted(variant).is_some()) {
                if !self.finish_part(payload, lacks) {
                    return false;
                }
            } else if body.is_fresh && !zero_part(body, requires_all) {
                lacks.names.extend(
                    shape
                        .keys
                        .fields
                        .get(1)
                        .or(variant.map(|variant| &shape.tags.fields[variant]))
                        .map(|field| field.name()),
                );
                return false;
            }
            // From here the payload belongs to the enum, even if dropping the old one panics.
            self.bits.set(spot.bit + DONE);
            if let Some(building) = self.choice(spot, shape).building.take() {
                building.commit();
            }
        }
        true
    }

    unsafe fn abandon_part(&mut self, part: Part) {
        let embeds = part.table.numbered_embeds(part.first).map(Some);
        // SAFETY: the bits say which fields are initialised.
        release_all([None].into_iter().chain(embeds), |embed| unsafe {
            match embed {
                None => drop_fields(part, |index| {
                    part.is_fresh && self.bits.has(part.first + index)
                }),
                Some((index, embed, bit)) => {
                    self.abandon_spot(part.spot(index, embed, bit), embed.drop)
                }
            }
        });
    }

    /// Leaves fresh memory owning nothing, and other memory holding a valid value.
    unsafe fn abandon_spot(&mut self, spot: Spot, dropper: Dropper) {
        if self.bits.has(spot.bit + DONE) {
            return drop(Owner(spot.value, dropper.filter(|_| spot.is_fresh)));
        }
        // SAFETY: the bits say what is open and what is initialised.
        unsafe {
            match &spot.node.shape {
                Shape::Struct(table) => self.abandon_part(spot.part(table)),
                Shape::Wrapper(inner, wrapper) if self.bits.has(spot.bit + OWN_BITS + OPEN) => {
                    let inside = self.inside(spot, inner, wrapper);
                    let _memory = match *wrapper {
                        Wrapper::Box(layout) if inside.is_fresh => {
                            Some(Allocation(inside.value, layout))
                        }
                        _ => None,
                    };
                    self.abandon_spot(inside, inner.drop);
                }
                Shape::Enum(shape) => {
                    let choice = self.choice(spot, shape);
                    let is_lifted = choice
                        .variant
                        .is_some_and(|variant| shape.lifted(variant).is_some());
                    if let Some(building) = choice.building.take().filter(|_| is_lifted) {
                        self.abandon_part(building.payload);
                    }
                }
                Shape::Wrapper(..) | Shape::Rest(_) => {}
            }
        }
    }
}

impl Drop for Session {
    #[inline]
    fn drop(&mut self) {
        if !self.is_finished {
            // SAFETY: the session's own state is passed on.
            unsafe {
                match self.start {
                    Start::Part(part) => self.abandon_part(part),
                    Start::Spot(spot) => self.abandon_spot(spot, None),
                }
            }
        }
    }
}

unsafe fn zero(start: Start, requires_all: bool) -> bool {
    let mut lacks = Lacks {
        is_zero: true,
        ..Lacks::default()
    };
    // SAFETY: passed on.
    unsafe { Session::new(start, requires_all).finish_root(&mut lacks) }
}

/// Gives a fresh part what an empty object would, and returns whether that could be done.
pub(super) unsafe fn zero_part(part: Part, requires_all: bool) -> bool {
    // SAFETY: passed on.
    unsafe { zero(Start::Part(part), requires_all) }
}

/// Writes a type's zero to fresh memory, and returns whether it has one.
pub(super) unsafe fn zero_node(
    node: &'static Node<Read>,
    value: *mut u8,
    requires_all: bool,
) -> bool {
    // SAFETY: passed on.
    !node.validated && unsafe { zero(Start::Spot(Spot::root(node, value, true)), requires_all) }
}

/// Whether every field that is read has a default or a zero, short of making them.
fn may_have_zero(table: &Table<Read>, requires_all: bool) -> bool {
    !table
        .fields
        .iter()
        .any(|field| field.is_required(requires_all))
}

/// Gives each field that is read its default or zero, leaving the others as they are.
unsafe fn reset_part(part: Part, requires_all: bool) -> bool {
    let read_fields = (0..)
        .zip(part.table.fields)
        .filter(|(_, field)| !field.has(flag::INERT));
    // SAFETY: the place is the table's, and holds values.
    unsafe {
        may_have_zero(part.table, requires_all)
            && { read_fields }
                .all(|(index, field)| field.fill(part.place.field(part.table, index), false, false))
            && part
                .table
                .numbered_embeds(0)
                .all(|(index, embed, _)| reset_spot(part.spot(index, embed, 0), requires_all))
    }
}

/// Gives a value its type's zero, and returns whether there is one.
pub(super) unsafe fn reset_spot(spot: Spot, requires_all: bool) -> bool {
    // SAFETY: each part describes the value, as the node does.
    unsafe {
        match &spot.node.shape {
            _ if spot.node.validated => false,
            Shape::Struct(table) => reset_part(spot.part(table), requires_all),
            Shape::Wrapper(inner, Wrapper::Box(_)) => {
                let value = spot.value.cast::<*mut u8>().read();
                reset_spot(
                    Spot {
                        node: inner.node,
                        value,
                        ..spot
                    },
                    requires_all,
                )
            }
            Shape::Wrapper(_, Wrapper::Option { none: empty, .. })
            | Shape::Rest(super::Rest { empty, .. }) => {
                empty(spot.value, false);
                true
            }
            Shape::Enum(shape) => shape.default.is_some_and(|variant| {
                let building = super::variant::Building::new(spot, shape, variant, false);
                zero_part(building.body(), requires_all) && {
                    building.commit();
                    true
                }
            }),
        }
    }
}

/// Reads the value at `pos`, which is not `expected`, as the `null` that zeroes a part.
#[cold]
pub(super) unsafe fn read_null(
    dec: &mut Decoder<'_>,
    pos: usize,
    part: Part,
    expected: &str,
) -> Result<usize> {
    if !part.is_fresh && dec.is_ignored_null(pos) {
        return dec.unit(pos);
    }
    // The zero is what `{}` gives, which the option may refuse.
    let requires_all =
        matches!(part.table.style, Style::Named) && dec.options.get_reject_missing_members();
    // SAFETY: passed on.
    dec.zeroed_by_null(pos, expected, || unsafe {
        if part.is_fresh {
            zero_part(part, requires_all)
        } else {
            reset_part(part, requires_all)
        }
    })
}

impl Decoder<'_> {
    /// Reads the `null` at `pos` and then has `zero` store a zero, if there is one.
    pub(super) fn zeroed_by_null(
        &mut self,
        pos: usize,
        expected: &str,
        zero: impl FnOnce() -> bool,
    ) -> Result<usize> {
        let start = self.offset_of(pos);
        let end = self.null_as_zero(pos, &expected)?;
        if zero() {
            return Ok(end);
        }
        let error = Error::new(
            ErrorKind::WrongKind,
            format!("expected {expected}, found null"),
        );
        Err(self.reject(error, start, end))
    }
}
