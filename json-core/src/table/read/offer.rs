//! Offers the members that no field took to embeds whose names are not known.
//!
//! Such an embed reads an object of its own. It gets a copy of the whole object in which all other
//! members are blanked out, so that each position in it is the true one.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem;

use super::attempts::charge;
use super::object::Object;
use crate::context::{Offer, mode};
use crate::error::{Error, ErrorKind, Result};
use crate::table::model::precedence::{Role, Scope};
use crate::text::Decoder;
use crate::text::decoder::{Kept, Mark, Next, Span};
use crate::typed::hooks::Optionality;

/// A member that no field took.
struct Leftover {
    member: Kept,
    /// An opaque embed may have used it, so it is not unknown.
    is_claimed: bool,
}

/// Why an opaque embed has no value. It is an error only if the embed turns out to be needed.
pub(super) struct Refusal {
    part: usize,
    slot: usize,
    pub(super) error: Error,
    /// None of the members was the embed's, so it counts as absent.
    pub(super) allows_zero: bool,
}

pub(super) struct Offers {
    hold: Option<Mark>,
    leftovers: Vec<Leftover>,
    refusals: Vec<Refusal>,
}

/// Blanking bytes out is this many times cheaper than reading them.
const BYTES_PER_CHARGE: u64 = 16;

impl Offers {
    /// Keeps the object at `pos` in memory.
    pub(super) fn begin(dec: &mut Decoder<'_>, pos: usize) -> Box<Self> {
        Box::new(Self {
            hold: Some(dec.hold(pos)),
            leftovers: Vec::new(),
            refusals: Vec::new(),
        })
    }

    /// Skips the member whose name has just been read, to come back to it.
    pub(super) fn keep(&mut self, dec: &mut Decoder<'_>, name: Span) -> Result<usize> {
        let start = dec.offset_of(name.quote);
        let pos = dec.colon(name.end)?;
        let end = dec.skip_ahead(pos)?;
        self.leftovers.push(Leftover {
            member: Kept::whole(start..dec.offset_of(end)),
            is_claimed: false,
        });
        Ok(end)
    }

    pub(super) fn take_refusal(&mut self, part: usize, slot: usize) -> Option<Refusal> {
        let found = (self.refusals.iter()).position(|it| (it.part, it.slot) == (part, slot))?;
        Some(self.refusals.swap_remove(found))
    }
}

impl<'de> Object<'_, 'de> {
    /// Shares out the leftovers, if the members have been read up to the object's end.
    #[inline(never)]
    pub(super) fn make_offers(
        &mut self,
        dec: &mut Decoder<'de>,
        mut offers: Box<Offers>,
        members: Result<usize>,
    ) -> Result<usize> {
        let outcome = members.and_then(|end| {
            let shared = self.share_out(dec, &mut offers, dec.offset_of(end));
            dec.settle(end);
            shared.map(|()| end)
        });
        dec.set_rules(self.rules);
        offers.hold.take().map(|hold| dec.release(hold));
        self.offers = Some(offers);
        self.unordered.pass_on(dec, &mut self.mistakes, outcome)
    }

    /// Whether a member has been left for later, whose error would come before any that is met now.
    #[inline]
    pub(super) fn has_leftovers(&self) -> bool {
        (self.offers.as_ref()).is_some_and(|offers| !offers.leftovers.is_empty())
    }

    /// Keeps a member's error until the leftovers have been read, and returns the member's end.
    #[cold]
    pub(super) fn skip_unordered(&mut self, dec: &mut Decoder<'de>, error: Error) -> Result<usize> {
        self.unordered.note(dec, self.start, error)?;
        self.mistakes.skip_item(dec)
    }

    /// Tells the object that this one was offered by what has become of its members.
    #[cold]
    pub(super) fn answer_offer(&self, dec: &mut Decoder<'de>) {
        let offer = dec.context.offer.get_or_insert_default();
        offer.is_listed = true;
        offer.has_known_member |= self.parts.iter().any(|part| part.is_touched);
    }

    fn share_out(&mut self, dec: &mut Decoder<'de>, offers: &mut Offers, end: u64) -> Result<()> {
        for scope in 0..self.scopes.list.len() {
            if let Role::Opaque(slot) = self.scopes.list[scope].role {
                self.offer(dec, offers, (scope, slot as usize), end)?;
            }
        }
        offers.leftovers.retain(|leftover| !leftover.is_claimed);
        for scope in 0..self.scopes.list.len() {
            let Scope { role, nesting, .. } = self.scopes.list[scope];
            if matches!(role, Role::CatchAll(_)) && nesting.has_prefix() {
                let members = self.members_for(dec, offers, scope);
                (offers.leftovers).retain(|it| find(&members, it.member.start).is_none());
                self.read_each(dec, &members, Some(scope), end)?;
            }
        }
        let members = Vec::from_iter(offers.leftovers.drain(..).map(|it| it.member));
        self.read_each(dec, &members, None, end)
    }

    /// The leftovers that have the prefix of `scope`, without it.
    fn members_for(&self, dec: &Decoder<'de>, offers: &Offers, scope: usize) -> Vec<Kept> {
        let prefix = self.scopes.prefix(self.scopes.list[scope].nesting);
        let members = offers.leftovers.iter();
        Vec::from_iter(members.filter_map(|it| dec.without_prefix(it.member, prefix)))
    }

    /// Runs `read` on the object with only these members, which have lost the prefix of `scope`.
    fn read_masked(
        &mut self,
        dec: &mut Decoder<'de>,
        members: &[Kept],
        (scope, end): (Option<usize>, u64),
        read: &mut dyn FnMut(&mut Self, &mut Decoder<'de>, usize) -> Result<usize>,
    ) -> Result<()> {
        let start = self.start;
        charge(dec, start..end, (end - start) / BYTES_PER_CHARGE)?;
        let prefix = scope.map_or("", |scope| {
            self.scopes.prefix(self.scopes.list[scope].nesting)
        });
        dec.masked(start..end, members, prefix.into(), |dec, pos| {
            read(self, dec, pos)
        })
    }

    /// Reads these members one by one, into the catch-all of `scope` or else as leftovers.
    fn read_each(
        &mut self,
        dec: &mut Decoder<'de>,
        members: &[Kept],
        scope: Option<usize>,
        end: u64,
    ) -> Result<()> {
        if members.is_empty() {
            return Ok(());
        }
        self.read_masked(dec, members, (scope, end), &mut |object, dec, pos| {
            // A raw catch-all is written anew for each change, so it gets all of a patch at once.
            if dec.is_patch_of(pos, b'{')
                && let Some(scope) = scope.or_else(|| object.scopes.catch_all(|_| true))
            {
                return object.catch(dec, pos, scope);
            }
            let mut next = dec.open_object(pos)?;
            loop {
                let name = match next {
                    Next::Item(name) => dec.name(name)?,
                    Next::End(end) => return Ok(end),
                };
                let outcome = match scope {
                    Some(scope) => object.catch(dec, name.quote, scope),
                    None => object.read_leftover(dec, name),
                };
                let end = outcome.or_else(|error| object.skip_unordered(dec, error))?;
                next = dec.next_member(end)?;
            }
        })
    }

    /// Has the opaque embed in `slot` read the leftovers.
    fn offer(
        &mut self,
        dec: &mut Decoder<'de>,
        offers: &mut Offers,
        (scope, slot): (usize, usize),
        end: u64,
    ) -> Result<()> {
        let Scope { owner, nesting, .. } = self.scopes.list[scope];
        let (part, modes) = (owner, nesting.modes);
        let (members, draft) = (self.members_for(dec, offers, scope), self.tree.draft(part));
        let is_option = draft.table().slot(slot).optionality() != Optionality::Plain;
        let (had_value, is_like_serde) = (draft.has_value(slot), modes & mode::SERDE_FORMS != 0);
        if members.is_empty() && (had_value || is_option && !is_like_serde) {
            return Ok(());
        }
        let offer = Offer {
            is_payload: part == 0 && self.is_enum && self.tree.draft(0).table().slot_count() == 1,
            ..Offer::default()
        };
        let outer_offer = dec.context.offer.replace(Box::new(offer));
        let outer_start = mem::replace(&mut dec.context.offered, self.start);
        dec.set_rules(self.rules.with_modes(modes));
        let mut outcome = self.read_masked(
            dec,
            &members,
            (Some(scope), end),
            &mut |object, dec, pos| object.tree.draft(part).read(slot, dec, pos),
        );
        if let (Err(error), true) = (&mut outcome, nesting.has_prefix()) {
            error.prefix_missing(self.start, self.scopes.prefix(nesting));
        }
        let mut offer = mem::replace(&mut dec.context.offer, outer_offer).unwrap_or_default();
        dec.context.offered = outer_start;
        offer.left.sort_unstable();
        let is_left = |it: &Kept| offer.leaves_all || offer.left.binary_search(&it.quote).is_ok();
        let mut is_touched = !members.iter().all(is_left);
        match outcome {
            Ok(()) => {
                offers.leftovers.retain_mut(|leftover| {
                    let is_used =
                        find(&members, leftover.member.start).is_some_and(|it| !is_left(it));
                    leftover.is_claimed |= is_used;
                    !(is_used && offer.is_listed)
                });
                if is_option && !is_touched && !had_value && !is_like_serde {
                    self.tree.draft(part).fill_zero(slot);
                }
            }
            Err(error) if dec.has_failed() || had_value => {
                return self.unordered.note(dec, self.start, error);
            }
            Err(error) => {
                let is_about_object = error.offset() == self.start;
                is_touched &=
                    offer.has_known_member || !is_about_object || error.kind() == ErrorKind::Custom;
                let allows_zero = match is_like_serde && is_option {
                    true => is_about_object || error.kind() != ErrorKind::WrongKind,
                    false => !is_touched && (is_option || !self.requires_all(part)),
                };
                if !allows_zero && is_touched {
                    self.parts[part].has_failed = true;
                    offers.leftovers.clear();
                    self.unordered.note(dec, self.start, error)?;
                } else {
                    (offers.refusals).push(Refusal {
                        part,
                        slot,
                        error,
                        allows_zero,
                    });
                }
            }
        }
        self.parts[part].is_touched |= is_touched;
        Ok(())
    }
}

fn find(members: &[Kept], start: u64) -> Option<&Kept> {
    let found = members.binary_search_by_key(&start, |member| member.start);
    Some(&members[found.ok()?])
}
