//! Types and attributes whose syntax is not known.

use super::aliases::Aliases;
use super::attributes::TypeSuffix;
use super::stems::Entity;
use crate::attributes::AttrData;
use crate::carried::{Carried, Held, needs_blank, unit_length};
use crate::text::Printer;
use crate::types::{FunctionType, TypeData};
use crate::{Attribute, Type};

impl Printer<'_> {
    /// Writes the `<...>` of `ty`, if it is a carried `!dialect.mnemonic<...>`, and says whether it is.
    pub(crate) fn carried_type(&mut self, ty: Type, dialect: &str, mnemonic: &str) -> bool {
        matches!(ty.storage(self.cx), TypeData::Opaque { body, .. }
            if ty.dialect(self.cx) == dialect && self.carried_after(body, mnemonic))
    }

    /// Like [`Self::carried_type`], for an attribute that has no type.
    pub(crate) fn carried_attribute(
        &mut self,
        attribute: Attribute,
        dialect: &str,
        mnemonic: &str,
    ) -> bool {
        matches!(attribute.storage(self.cx), AttrData::Opaque { body, ty: Type::NONE, .. }
            if attribute.dialect(self.cx) == dialect && self.carried_after(body, mnemonic))
    }

    fn carried_after(&mut self, body: &Carried, mnemonic: &str) -> bool {
        let rest = body.text(self.cx).strip_prefix(mnemonic);
        let is_angled = rest.is_some_and(|rest| rest.starts_with('<') && rest.ends_with('>'))
            && body.held().first().is_none_or(|first| first.offset > mnemonic.len());
        if is_angled {
            self.carried(body, mnemonic.len());
        }
        is_angled
    }

    /// Writes `body`, less the first `skipped` bytes of its text.
    pub(crate) fn carried(&mut self, body: &Carried, skipped: usize) {
        match self.builtin.aliases {
            Aliases::Comparing => self.text(&body.key(self.cx)[skipped..]),
            _ => self.text_and_held(body, skipped),
        }
    }

    /// Writes what the key of `body` is made from: its text, with the keys of the bodies nested in it.
    pub(crate) fn carried_for_comparison(&mut self, body: &Carried) {
        self.builtin.aliases = Aliases::Comparing;
        self.text_and_held(body, 0);
    }

    fn text_and_held(&mut self, body: &Carried, mut written: usize) {
        let text = body.text(self.cx);
        let is_location =
            |held: &Held| matches!(held.value.storage(self.cx), AttrData::Location(_));
        let (has_location, mut brackets) =
            (body.held().iter().any(is_location), Brackets::default());
        for &Held { offset, value } in body.held() {
            if has_location {
                brackets.pass(&text[written..offset]);
            }
            self.text(&text[written..offset]);
            written = offset;
            let start = self.out.len();
            match value.storage(self.cx) {
                // Its own `loc(...)` is not allowed in another.
                &AttrData::Location(location) if brackets.is_in_location() => {
                    self.inner_location(location)
                }
                AttrData::Type(ty)
                    if ty.is::<FunctionType>(self.cx)
                        && text[..offset].trim_end().ends_with("->") =>
                {
                    self.text("(");
                    self.held(value);
                    self.text(")");
                }
                _ => self.held(value),
            }
            let (before, after) = self.out.split_at(start);
            if needs_blank(before, after) {
                self.out.insert(start, ' ');
            }
            // An alias may end in a letter where what it stands for did not.
            if needs_blank(&self.out, &text[offset..]) {
                self.text(" ");
            }
        }
        self.text(&text[written..]);
    }

    /// An attribute that came as an alias leaves as one: a dialect may not read it in full in that place, and debug
    /// information would grow exponentially.
    fn held(&mut self, value: Attribute) {
        let needs_alias = match value.storage(self.cx) {
            AttrData::Type(_) | AttrData::Distinct { .. } | AttrData::DenseResource { .. } => false,
            _ => !Entity::of_attribute(value, self.cx).has_stem(self.cx),
        };
        if needs_alias {
            self.alias_or(Entity::Held(value), |p| p.attribute_in_full(value, TypeSuffix::Always));
        } else {
            self.attribute(value);
        }
    }
}

/// For each bracket that is open, whether a location stands bare in it.
#[derive(Default)]
struct Brackets(Vec<bool>);

impl Brackets {
    fn pass(&mut self, mut text: &str) {
        let mut previous = "";
        while !text.is_empty() {
            let (unit, rest) = text.split_at(unit_length(text));
            match unit {
                "(" | "[" => self.0.push(previous == "loc" || self.is_in_location()),
                "<" | "{" => self.0.push(false),
                ")" | "]" | ">" | "}" => _ = self.0.pop(),
                _ => {}
            }
            (previous, text) = (if unit.trim().is_empty() { previous } else { unit }, rest);
        }
    }

    fn is_in_location(&self) -> bool {
        self.0.last() == Some(&true)
    }
}
