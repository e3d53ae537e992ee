//! Before an object's members are read: settles the variant of each enum in it, begins a draft of
//! each embed, and lists the scopes that names are looked up in.

use super::object::{Object, Part};
use super::tags::Tag;
use crate::error::Result;
use crate::table::model::precedence::{Nesting, Role};
use crate::table::model::{Enum, HOLDING, Lifting, Other, Shape, Table, Tagging};
use crate::table::raw::Read;
use crate::text::Decoder;

/// The decoder, which stands before the object. `None` when there is no input, or nothing is embedded.
type Input<'i, 'de> = Option<&'i mut Decoder<'de>>;

impl<'de> Object<'_, 'de> {
    /// Adds the slots of a part whose body is open.
    pub(super) fn plan_body(&mut self, mut input: Input<'_, 'de>, part: usize) -> Result<()> {
        let table = self.tree.draft(part).table();
        let nesting = self.parts[part].nesting.of_fields(table);
        self.parts[part].nesting = nesting;
        self.parts[part].scope = self.scopes.push_body(table, nesting, part);
        for (index, embed) in table.embeds.iter().enumerate() {
            let nesting = self.scopes.nest(nesting, embed);
            self.plan_embed(input.as_deref_mut(), part, index, nesting)?;
        }
        Ok(())
    }

    fn plan_embed(
        &mut self,
        mut input: Input<'_, 'de>,
        parent: usize,
        index: usize,
        nesting: Nesting,
    ) -> Result<()> {
        let table = self.tree.draft(parent).table();
        let (embed, slot) = (&table.embeds[index], (table.fields.len() + index) as u32);
        // A function that is registered for an embedded type could only be ignored.
        if let Some(dec) = input.as_deref_mut()
            && dec.options.unmarshaler_filter != 0
            && embed.lifting != Lifting::Opaque
            && let Some(error) =
                (embed.type_id)().and_then(|id| dec.options.get_unmarshalers()?.embedded(id))
        {
            return Err(dec.refuse(error, dec.pos_of(self.start)));
        }
        let role = match embed.lifting {
            Lifting::CatchAll => Role::CatchAll(slot),
            Lifting::Opaque => Role::Opaque(slot),
            Lifting::Listed => {
                self.parts.push(Part::new(nesting));
                let part = self.tree.open(parent, index);
                return self.plan_listed(input, part);
            }
        };
        self.makes_offers |= embed.lifting == Lifting::Opaque
            || nesting.has_prefix()
            || input.is_some_and(|dec| dec.is_patch());
        self.scopes.push(&Table::EMPTY, role, nesting, parent);
        Ok(())
    }

    fn plan_listed(&mut self, input: Input<'_, 'de>, part: usize) -> Result<()> {
        let outcome = match (&self.tree.draft(part).node().shape, input) {
            (Shape::Wrapper(_), input) => {
                self.tree.draft(part).begin_variant(HOLDING, true);
                self.plan_embed(input, part, 0, self.parts[part].nesting)
            }
            (Shape::Enum(shape), Some(dec)) => self.plan_by_tag(dec, part, shape),
            (Shape::Enum(shape), None) => self.plan_enum(None, part, shape, Tag::Absent),
            (_, input) => self.plan_body(input, part),
        };
        self.parts[part].end = self.parts.len();
        outcome
    }

    /// Adds an embedded enum, after looking ahead for its variant.
    fn plan_by_tag(
        &mut self,
        dec: &mut Decoder<'de>,
        part: usize,
        shape: &'static Enum<Read>,
    ) -> Result<()> {
        let nesting = self.parts[part].nesting;
        let (prefix, pos) = (self.scopes.prefix(nesting), dec.pos_of(self.start));
        let (found, _) = dec.look_ahead(pos, |dec| match (shape.tagging, shape.other) {
            // Whatever no field takes is for `other`, unless the object names a variant.
            (Tagging::External, Some((_, Other::Raw))) => {
                let is_named = shape.scan_for_variant(dec, pos, prefix)?;
                Ok(if is_named { Tag::Absent } else { Tag::Other })
            }
            (Tagging::External, _) => Ok(Tag::Absent),
            _ => shape.scan_for_tag(dec, pos, prefix),
        });
        match found {
            Ok(tag) => self.plan_enum(Some(dec), part, shape, tag),
            Err(fatal) if dec.has_failed() => Err(fatal),
            // The tag is read again in its turn, since a member before it may not fit either.
            Err(_) => {
                (self.parts[part].has_bad_tag, self.ignores_unknown) = (true, true);
                (self.scopes).push(shape.own_names(), Role::EnumNames, nesting, part);
                Ok(())
            }
        }
    }

    /// Adds an enum, and begins its variant if that is known by now.
    pub(super) fn plan_enum(
        &mut self,
        input: Input<'_, 'de>,
        part: usize,
        shape: &'static Enum<Read>,
        tag: Tag,
    ) -> Result<()> {
        self.parts[part].tag = tag;
        let (nesting, mut draft) = (self.parts[part].nesting, self.tree.draft(part));
        let variant = match (tag, draft.held_variant()) {
            (Tag::Known(variant), _) => Some(variant),
            (Tag::Other, _) => shape.other.map(|other| other.0),
            _ if shape.tagging == Tagging::External => None,
            (_, Some(held)) => (!shape.holds_raw(held) && !shape.is_untagged(held)).then_some(held),
            (_, None) => shape.default,
        };
        let holds_raw = variant.is_some_and(|variant| shape.holds_raw(variant));
        if let (Some(variant), None) = (variant, draft.open_variant()) {
            draft.begin_variant(variant, !holds_raw);
        }
        if holds_raw {
            return self.plan_embed(input, part, 0, nesting.of_raw());
        }
        let lifted = variant.and_then(|variant| shape.lifted(variant));
        self.scopes
            .push(shape.own_names(), Role::EnumNames, nesting, part);
        // Members of a variant that the enum knows nothing about are not refused, and to serde
        // nor are any beside the tag of a unit.
        self.ignores_unknown |= tag == Tag::Other
            || lifted.is_some_and(|table| table.is_like_serde() && table.slot_count() == 0);
        lifted.map_or(Ok(()), |_| self.plan_body(input, part))
    }
}
