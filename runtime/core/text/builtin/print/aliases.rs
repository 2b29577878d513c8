//! The aliases that the printer invents, such as `#map1` and `#loc7`.
//!
//! Their numbers depend on everything in the file, and custom printers decide what that is, so a
//! file is first printed only to see what it mentions. Most files have none, so the survey starts only
//! when printing meets something that may need it.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::PrinterState;
use super::attributes::TypeSuffix;
use super::stems::{Entity, aliasing_def};
use crate::attributes::{AttrData, IntegerAttr};
use crate::def::DataDef;
use crate::intern::Interned;
use crate::stack::with_stack;
use crate::sync::Shared;
use crate::text::Printer;
use crate::{Attribute, Identifier, Location, Operation, Type};

#[derive(Default)]
pub(super) enum Aliases {
    #[default]
    None,
    /// Nothing in the context could have one.
    Needless,
    /// Nothing so far could have one. These defs may give them.
    Unmet(Vec<&'static DataDef>),
    /// Something could, so the text so far is of no use.
    Needed,
    /// None either, in text that serves only to compare carried bodies.
    Comparing,
    Surveying(Box<Survey>),
    Named(Shared<FxHashMap<Entity, Name>>),
}

impl Aliases {
    fn surveying(aliasing_defs: Vec<&'static DataDef>, is_part: bool) -> Self {
        Self::Surveying(Box::new(Survey { aliasing_defs, is_part, ..Survey::default() }))
    }

    pub fn for_part(&self) -> Self {
        match self {
            Self::None => Self::None,
            Self::Needless => Self::Needless,
            Self::Unmet(defs) => Self::Unmet(defs.clone()),
            Self::Needed => Self::Needed,
            Self::Comparing => Self::Comparing,
            Self::Surveying(whole) => Self::surveying(whole.aliasing_defs.clone(), true),
            Self::Named(names) => Self::Named(names.clone()),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Name {
    stem: Identifier,
    number: u32,
}

/// Everything met so far, in order of first mention.
#[derive(Default)]
pub(super) struct Survey {
    positions: FxHashMap<Entity, usize>,
    mentions: Vec<Mention>,
    /// The mention whose text is being written.
    parent: Option<usize>,
    /// Whether that text is part of an op's location.
    in_op_location: bool,
    /// The defs whose types or attributes may have aliases.
    aliasing_defs: Vec<&'static DataDef>,
    /// A part only says whether it has news. So it does not look into what has an alias, which the parts may all share.
    is_part: bool,
}

struct Mention {
    entity: Entity,
    /// Zero if there is no alias here or inside. Otherwise more than the depth of all inside, so
    /// that definitions in order of depth come before their uses.
    depth: u32,
    /// Whether only ops' locations use it. Those may be defined after the ops.
    is_deferred: bool,
    children: SmallVec<[usize; 2]>,
}

impl Survey {
    /// Adds the survey of the next part of the file, and says so, unless that has news of any alias.
    pub fn take_part(&mut self, part: &Self) -> bool {
        let is_known = |mention: &Mention| {
            let known = self.positions.get(&mention.entity).map(|&at| &self.mentions[at]);
            known.is_some_and(|known| mention.is_deferred || !known.is_deferred)
        };
        if !part.mentions.iter().all(|mention| mention.depth == 0 || is_known(mention)) {
            return false;
        }
        for &Mention { entity, is_deferred, .. } in &part.mentions {
            if let Entry::Vacant(new) = self.positions.entry(entity) {
                new.insert(self.mentions.len());
                self.mentions.push(Mention {
                    entity,
                    depth: 0,
                    is_deferred,
                    children: SmallVec::new(),
                });
            }
        }
        true
    }

    fn define_early(&mut self, position: usize) {
        if std::mem::take(&mut self.mentions[position].is_deferred) {
            for child in std::mem::take(&mut self.mentions[position].children) {
                with_stack(|| self.define_early(child));
            }
        }
    }

    fn add_to_parent(&mut self, position: usize) {
        let depth = self.mentions[position].depth;
        if let Some(parent) = self.parent.filter(|_| depth > 0) {
            let parent = &mut self.mentions[parent];
            parent.depth = parent.depth.max(depth + 1);
            if parent.is_deferred {
                parent.children.push(position);
            }
        }
    }
}

/// An alias and what it stands for.
struct Definition {
    name: Name,
    entity: Entity,
    is_deferred: bool,
}

impl Printer<'_> {
    /// Writes `op` as a whole file: alias definitions, the op, and the data that it refers to.
    pub(crate) fn file(&mut self, op: Operation) {
        let Interned { has_aliasable, samples, .. } = &*self.cx.interned;
        let defs: Vec<_> =
            samples.ids().filter_map(|id| aliasing_def(self.cx, *samples.at(id))).collect();
        self.builtin.aliases = match self.options.debug_info {
            true => Aliases::Needed,
            false if has_aliasable.get() || !defs.is_empty() => Aliases::Unmet(defs.clone()),
            false => Aliases::Needless,
        };
        let (length, mut definitions) = (self.out.len(), Vec::new());
        self.file_body(op);
        if self.needs_survey() {
            self.out.truncate(length);
            definitions = self.survey(op, defs);
            self.definitions(definitions.iter().filter(|definition| !definition.is_deferred));
            self.file_body(op);
        }
        self.definitions(definitions.iter().filter(|definition| definition.is_deferred));
        self.file_metadata(op);
    }

    fn file_body(&mut self, op: Operation) {
        self.builtin.spellings = Some(FxHashMap::default());
        self.operation(op);
        self.builtin.spellings = None;
        self.text("\n");
    }

    /// Whether printing has met something that may have an alias, and so will start again.
    #[inline]
    pub(crate) fn needs_survey(&self) -> bool {
        matches!(self.builtin.aliases, Aliases::Needed)
    }

    /// Whether this is the first of two printings, whose text is thrown away.
    #[inline]
    pub(crate) fn is_surveying(&self) -> bool {
        matches!(self.builtin.aliases, Aliases::Surveying(_))
    }

    /// Whether this is a survey, and it is known that `op`, which is then left out, holds nothing that has an alias.
    pub(crate) fn is_no_news(&self, op: Operation) -> bool {
        let (cx, Aliases::Surveying(survey)) = (self.cx, &self.builtin.aliases) else {
            return false;
        };
        let is_plain = |entity: Entity| {
            entity.is_bare(cx)
                || survey.positions.get(&entity).is_some_and(|&at| survey.mentions[at].depth == 0)
        };
        let is_plain_attribute = |attribute: Attribute| match attribute.storage(cx) {
            // An enum holds only its number, and most are not written, so the survey never meets them.
            AttrData::Dialect(def, params)
                if params.iter().flatten().all(|it| it.is::<IntegerAttr>(cx)) =>
            {
                !survey.aliasing_defs.contains(def)
            }
            _ => is_plain(Entity::Attribute(attribute)),
        };
        op.regions(cx).is_empty()
            && op.is_registered(cx)
            && op.discardable_attributes(cx).is_empty()
            && op.operand_types(cx).chain(op.result_types(cx)).map(Entity::Type).all(is_plain)
            && op.slots(cx).iter().flatten().copied().all(is_plain_attribute)
    }

    /// Whether `attribute` has an alias, or the survey must see it in full to decide.
    pub(crate) fn may_write_alias(&self, attribute: Attribute) -> bool {
        self.may_be_named(Entity::Attribute(attribute))
    }

    pub(crate) fn may_write_type_alias(&self, ty: Type) -> bool {
        self.may_be_named(Entity::Type(ty))
    }

    fn may_be_named(&self, entity: Entity) -> bool {
        match &self.builtin.aliases {
            Aliases::Named(names) => names.contains_key(&entity),
            Aliases::Unmet(defs) => entity.is_aliased_by(self.cx, defs),
            _ => self.is_surveying(),
        }
    }

    /// Tells the survey of an op's location, which counts as mentioned before the rest of the op.
    pub(crate) fn survey_op_location(&mut self, location: Location) {
        let mark = |p: &mut Self, inside| {
            if let Aliases::Surveying(survey) = &mut p.builtin.aliases {
                survey.in_op_location = inside;
            }
        };
        mark(self, true);
        self.location(location);
        mark(self, false);
    }

    /// Writes the alias of `entity`, or if it has none calls `write` to spell it out.
    #[inline]
    pub(super) fn alias_or(&mut self, entity: Entity, write: impl FnOnce(&mut Self)) {
        let name = match &self.builtin.aliases {
            Aliases::Needless => None,
            Aliases::Unmet(defs) if !entity.is_aliased_by(self.cx, defs) => None,
            Aliases::Unmet(_) | Aliases::Needed => return self.builtin.aliases = Aliases::Needed,
            Aliases::None | Aliases::Comparing => return self.spell_out(entity, write),
            Aliases::Named(names) => {
                entity.may_have_stem(self.cx).then(|| names.get(&entity).copied()).flatten()
            }
            Aliases::Surveying(_) => return self.mention(entity, write),
        };
        match name {
            Some(name) => self.alias_name(name),
            None => write(self),
        }
    }

    fn mention(&mut self, entity: Entity, write: impl FnOnce(&mut Self)) {
        let Aliases::Surveying(survey) = &mut self.builtin.aliases else { return };
        if entity.is_bare(self.cx) {
            return;
        }
        let position = match survey.positions.entry(entity) {
            Entry::Occupied(known) => {
                let position = *known.get();
                if !survey.in_op_location {
                    survey.define_early(position);
                }
                return survey.add_to_parent(position);
            }
            Entry::Vacant(new) => *new.insert(survey.mentions.len()),
        };
        let (depth, is_deferred) = (entity.has_stem(self.cx).into(), survey.in_op_location);
        survey.mentions.push(Mention { entity, depth, is_deferred, children: SmallVec::new() });
        if survey.is_part && depth > 0 {
            return survey.add_to_parent(position);
        }
        let (parent, length) = (survey.parent.replace(position), self.out.len());
        with_stack(|| write(self));
        self.out.truncate(length);
        if let Aliases::Surveying(survey) = &mut self.builtin.aliases {
            survey.parent = parent;
            survey.add_to_parent(position);
        }
    }

    /// Names everything in `op` that gets an alias, and gives the definitions in order.
    fn survey(&mut self, op: Operation, defs: Vec<&'static DataDef>) -> Vec<Definition> {
        let length = self.out.len();
        self.builtin.aliases = Aliases::surveying(defs, false);
        self.operation(op);
        self.out.truncate(length);
        let PrinterState { aliases: Aliases::Surveying(survey), .. } =
            std::mem::take(&mut self.builtin)
        else {
            unreachable!("only this function ends a survey")
        };

        let cx = self.cx;
        let with_stem =
            |mention: Mention| Some((Identifier::new(cx, &mention.entity.stem(cx)?), mention));
        let candidates = survey.mentions.into_iter().filter(|mention| mention.depth > 0);
        let mut aliased: Vec<_> = candidates.filter_map(with_stem).collect();
        aliased.sort_by_cached_key(|(stem, mention)| (mention.depth, stem.as_bytes(cx)));
        let mut counts = FxHashMap::default();
        let define = |(stem, Mention { entity, is_deferred, .. }): (Identifier, _)| {
            let number = *counts.entry(stem).and_modify(|count| *count += 1).or_insert(0);
            Definition { name: Name { stem, number }, entity, is_deferred }
        };
        let definitions: Vec<_> = aliased.into_iter().map(define).collect();
        // Only a location may be used ahead of its definition. Anything else gets its name once that is written, so
        // what is recursive is spelled out until then.
        let ahead = definitions.iter().filter(|it| matches!(it.entity, Entity::Location(_)));
        self.builtin.aliases =
            Aliases::Named(Shared::new(ahead.map(|it| (it.entity, it.name)).collect()));
        definitions
    }

    fn definitions<'d>(&mut self, definitions: impl Iterator<Item = &'d Definition>) {
        for definition in definitions {
            self.alias_name(definition.name);
            self.text(" = ");
            match definition.entity {
                Entity::Type(ty) => self.type_in_full(ty),
                Entity::Attribute(attribute) | Entity::Held(attribute) => {
                    self.attribute_in_full(attribute, TypeSuffix::Always)
                }
                Entity::Location(location) => self.location_in_full(location),
            }
            self.text("\n");
            if let Aliases::Named(names) = &mut self.builtin.aliases {
                names.insert(definition.entity, definition.name);
            }
        }
    }

    fn alias_name(&mut self, name: Name) {
        self.text(name.stem.as_str(self.cx));
        if name.number > 0 {
            self.number(name.number.into());
        }
    }
}
