//! Types, and the relations between them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{RecordId, Store};

/// An interned [`Type`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TypeId(u32);

impl TypeId {
    pub const UNTYPED: Self = Self(0);
    pub const BIT: Self = Self(1);
    pub const INT: Self = Self(2);
    pub const STRING: Self = Self(3);
    pub const DAG: Self = Self(4);
    /// The type that every def has.
    pub const RECORD: Self = Self(5);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    /// The type of `?`, which fits anywhere.
    Untyped,
    Bit,
    Int,
    String,
    Dag,
    Bits(u32),
    List(TypeId),
    /// A def of all these classes, which are sorted by name.
    Record(SmallVec<[RecordId; 4]>),
}

#[derive(Clone)]
pub(crate) struct Types {
    /// Each type, and the type of a list of it once that has been asked for.
    entries: Vec<(Type, Option<TypeId>)>,
    ids: FxHashMap<Type, TypeId>,
}

impl Types {
    pub fn new() -> Self {
        let mut types = Self { entries: Vec::new(), ids: FxHashMap::default() };
        let record = Type::Record(SmallVec::new());
        for ty in [Type::Untyped, Type::Bit, Type::Int, Type::String, Type::Dag, record] {
            types.intern(ty);
        }
        types
    }

    pub fn intern(&mut self, ty: Type) -> TypeId {
        *self.ids.entry(ty).or_insert_with_key(|ty| {
            self.entries.push((ty.clone(), None));
            TypeId(self.entries.len() as u32 - 1)
        })
    }

    #[inline(always)]
    pub fn get(&self, id: TypeId) -> &Type {
        &self.entries[id.0 as usize].0
    }

    pub fn bits(&mut self, width: usize) -> TypeId {
        self.intern(Type::Bits(width as u32))
    }

    pub fn list_of(&mut self, element: TypeId) -> TypeId {
        if let Some(list) = self.entries[element.0 as usize].1 {
            return list;
        }
        let list = self.intern(Type::List(element));
        self.entries[element.0 as usize].1 = Some(list);
        list
    }

    /// The element type, if this is a list type.
    pub fn element(&self, id: TypeId) -> Option<TypeId> {
        if let Type::List(element) = self.get(id) { Some(*element) } else { None }
    }

    /// The width, if this is a `bits` type.
    pub fn width(&self, id: TypeId) -> Option<usize> {
        if let Type::Bits(width) = self.get(id) { Some(*width as usize) } else { None }
    }

    pub fn is_list(&self, id: TypeId) -> bool {
        matches!(self.get(id), Type::List(_))
    }

    pub fn is_record(&self, id: TypeId) -> bool {
        matches!(self.get(id), Type::Record(_))
    }

    /// Takes off the levels of `list<...>` that both types have, and counts them.
    fn unwrap_lists(&self, mut a: TypeId, mut b: TypeId) -> (TypeId, TypeId, usize) {
        let mut levels = 0;
        while let (Type::List(inner_a), Type::List(inner_b)) = (self.get(a), self.get(b)) {
            (a, b, levels) = (*inner_a, *inner_b, levels + 1);
        }
        (a, b, levels)
    }
}

impl Store {
    /// The type of a def that has exactly these superclasses.
    pub fn record_type(&mut self, classes: &[RecordId]) -> TypeId {
        if let [class] = classes {
            return self.record(*class).ty;
        }
        let mut classes = SmallVec::<[RecordId; 4]>::from_slice(classes);
        classes.sort_by_key(|&class| self.name_of(class));
        classes.dedup();
        self.types.intern(Type::Record(classes))
    }

    /// Whether a value of type `from` serves as a `to` just as it is.
    pub fn is_a(&mut self, from: TypeId, to: TypeId) -> bool {
        if from == to {
            return true;
        }
        let (from, to, _) = self.types.unwrap_lists(from, to);
        let (Type::Record(held), Type::Record(wanted)) = (self.types.get(from), self.types.get(to))
        else {
            return false;
        };
        self.steps += wanted.len() * self.search_steps(held);
        wanted.iter().all(|&class| self.any_is_or_inherits(held, class))
    }

    /// Whether some values of type `from` can be cast to `to`.
    pub fn converts(&mut self, from: TypeId, to: TypeId) -> bool {
        if from == to {
            return true;
        }
        let (from, to, _) = self.types.unwrap_lists(from, to);
        match (self.types.get(from), self.types.get(to)) {
            (Type::Bit, Type::Int | Type::Bits(1))
            | (Type::Bits(1), Type::Bit)
            | (Type::Bits(_), Type::Int)
            | (Type::Int, Type::Bit | Type::Bits(_)) => true,
            _ => self.is_a(from, to),
        }
    }

    /// The type that values of both types can be cast to.
    pub fn common_type(&mut self, a: TypeId, b: TypeId) -> Option<TypeId> {
        if a == b {
            return Some(a);
        }
        let records = self.types.is_record(a) && self.types.is_record(b);
        if !records && self.converts(a, b) {
            return Some(b);
        }
        if !records && self.converts(b, a) {
            return Some(a);
        }
        let (a, b, levels) = self.types.unwrap_lists(a, b);
        let (Type::Record(left), Type::Record(right)) = (self.types.get(a), self.types.get(b))
        else {
            return None;
        };
        let mut shared = SmallVec::<[RecordId; 8]>::new();
        let mut candidates = SmallVec::<[RecordId; 8]>::from_slice(left);
        let search_steps = self.search_steps(right);
        while let Some(class) = candidates.pop() {
            self.steps += search_steps;
            if self.any_is_or_inherits(right, class) {
                shared.push(class);
            } else {
                candidates.extend_from_slice(&self.record(class).parents);
            }
        }
        let element = self.record_type(&shared);
        Some((0..levels).fold(element, |ty, _| self.types.list_of(ty)))
    }

    /// The evaluation steps that one search of these classes and their ancestors is worth.
    fn search_steps(&self, classes: &[RecordId]) -> usize {
        classes.iter().map(|&class| 8 + self.record(class).ancestors.len()).sum::<usize>() / 32
    }

    fn any_is_or_inherits(&self, classes: &[RecordId], class: RecordId) -> bool {
        classes.iter().any(|&held| held == class || self.record(held).inherits(class))
    }
}
