//! Classes and defs.

use smallvec::{SmallVec, smallvec};

use super::{ByName, Kind, Named, Node, Store, Symbol, Type, TypeId, ValueId};
use crate::Span;

/// The identity of a [`Record`](crate::Record), free of its lifetime.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RecordId(u32);

/// Fields are most of the memory that a target description takes, so they are kept small.
#[derive(Clone, Copy)]
pub(crate) struct FieldData {
    pub name: Symbol,
    pub ty: TypeId,
    pub value: ValueId,
    /// The offset of the name where it was last set, and [`KEYWORD`].
    place: u32,
}

/// A bit that no offset has, since the text is limited.
const KEYWORD: u32 = 1 << 31;

impl FieldData {
    pub fn new(name: Symbol, ty: TypeId, value: ValueId, at: Span, keyword: bool) -> Self {
        Self { name, ty, value, place: at.start | if keyword { KEYWORD } else { 0 } }
    }

    /// The same field, with a value that is given at this span.
    pub fn set(self, value: ValueId, at: Span) -> Self {
        Self::new(self.name, self.ty, value, at, self.has_keyword())
    }

    /// Whether it is declared with `field`, so that it may stay unresolved.
    pub fn has_keyword(self) -> bool {
        self.place & KEYWORD != 0
    }
}

/// A template argument of a class or multiclass.
#[derive(Clone, Copy)]
pub(crate) struct Param {
    pub name: Symbol,
    /// The name as `Class:name`, which is what values refer to.
    pub qualified: Symbol,
    pub variable: ValueId,
    pub ty: TypeId,
    pub default: ValueId,
    pub span: Span,
    pub used: bool,
}

impl Named for FieldData {
    #[inline(always)]
    fn name(&self) -> Symbol {
        self.name
    }
}

impl Named for Param {
    #[inline(always)]
    fn name(&self) -> Symbol {
        self.name
    }
}

/// An `assert`, or a `dump` if there is no condition.
#[derive(Clone, Copy)]
pub(crate) struct Check {
    pub span: Span,
    pub condition: Option<ValueId>,
    pub message: ValueId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RecordKind {
    Def,
    AnonymousDef,
    Class,
    /// Holds only the name and template arguments.
    Multiclass,
}

#[derive(Clone)]
pub(crate) struct RecordData {
    pub kind: RecordKind,
    /// Empty in a def until it is finished.
    pub name: Symbol,
    /// What `NAME` stands for: a def's name, or the variable `Class:NAME`.
    pub name_value: ValueId,
    /// In a class, the type of its defs.
    pub ty: TypeId,
    /// A reference to this def, or `?` until one is asked for.
    pub reference: ValueId,
    pub spans: SmallVec<[Span; 2]>,
    pub params: ByName<Param>,
    pub fields: ByName<FieldData>,
    pub checks: Vec<Check>,
    pub parents: SmallVec<[RecordId; 4]>,
    /// Each class after its own superclasses. One that is reached by two paths is listed twice.
    pub ancestors: Vec<RecordId>,
}

impl RecordData {
    pub fn new(kind: RecordKind, name_value: ValueId, span: Span) -> Self {
        Self {
            kind,
            name: Symbol::EMPTY,
            name_value,
            ty: TypeId::RECORD,
            reference: ValueId::UNSET,
            spans: smallvec![span],
            params: ByName::new(),
            fields: ByName::new(),
            checks: Vec::new(),
            parents: SmallVec::new(),
            ancestors: Vec::new(),
        }
    }

    #[inline]
    pub fn field(&self, name: Symbol) -> Option<&FieldData> {
        Some(&self.fields[self.fields.position(name)?])
    }

    pub fn inherits(&self, class: RecordId) -> bool {
        self.ancestors.contains(&class)
    }
}

impl Store {
    pub fn add_record(&mut self, record: RecordData) -> RecordId {
        self.record_bytes += record.fields.bytes()
            + size_of_val(&record.spans[..])
            + size_of_val(&record.checks[..])
            + size_of_val(&record.ancestors[..]);
        self.records.push(record);
        RecordId(self.records.len() as u32 - 1)
    }

    #[inline(always)]
    pub fn record(&self, id: RecordId) -> &RecordData {
        &self.records[id.0 as usize]
    }

    #[inline(always)]
    pub fn record_mut(&mut self, id: RecordId) -> &mut RecordData {
        &mut self.records[id.0 as usize]
    }

    /// The field's name in the `let` or the declaration that last set it.
    pub fn field_span(&self, field: &FieldData) -> Span {
        let start = (field.place & !KEYWORD) as usize;
        Span::new(start, start + self.symbols.name(field.name).len())
    }

    /// Where a record has this field. Records of one class have it in the same place, and most
    /// names are no field's at all, so there is seldom a search.
    #[inline(always)]
    pub fn field_position(&mut self, record: RecordId, name: Symbol) -> Option<usize> {
        let last = self.symbols.meanings_mut(name).field_position.as_mut()?;
        let fields = &self.records[record.0 as usize].fields;
        let guess = *last as usize;
        if guess < fields.len() && fields[guess].name == name {
            return Some(guess);
        }
        self.steps += fields.search_steps();
        fields.position(name).inspect(|&position| *last = position as u16)
    }

    #[inline(always)]
    pub fn find_field(&mut self, record: RecordId, name: Symbol) -> Option<FieldData> {
        self.field_position(record, name).map(|position| self.record(record).fields[position])
    }

    pub fn name_of(&self, id: RecordId) -> &str {
        self.symbols.name(self.record(id).name)
    }

    pub fn def_named(&self, name: &str) -> Option<RecordId> {
        self.symbols.meanings(self.symbols.find(name)?).def
    }

    /// The type that a def has by the superclasses that it has been given so far.
    pub fn type_of_def(&mut self, def: RecordId) -> TypeId {
        let parents = SmallVec::<[RecordId; 4]>::from_slice(&self.record(def).parents);
        self.record_type(&parents)
    }

    /// The value that refers to a def, which must have all its superclasses.
    pub fn reference_to(&mut self, def: RecordId) -> ValueId {
        if self.record(def).reference == ValueId::UNSET {
            let ty = self.type_of_def(def);
            self.record_mut(def).reference = self.push(Node::leaf(Kind::Def(def), ty));
        }
        self.record(def).reference
    }

    /// The type of `value.name`, if the value has such a field.
    pub fn field_type(&self, value: ValueId, name: Symbol) -> Option<TypeId> {
        Some(self.record(self.field_owner(value, name)?).field(name)?.ty)
    }

    /// The def, or the class of the value's type, in which `value.name` is looked for.
    pub fn field_owner(&self, value: ValueId, name: Symbol) -> Option<RecordId> {
        match (self.kind(value), self.types.get(self.ty(value))) {
            (Kind::Def(def), _) => Some(def),
            (_, Type::Record(classes)) => {
                classes.iter().copied().find(|&class| self.record(class).field(name).is_some())
            }
            _ => None,
        }
    }
}
