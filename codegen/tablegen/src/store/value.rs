//! Values, and expressions that wait to become values.

use std::ops::{BitOr, BitOrAssign};

use smallvec::SmallVec;

use super::{Op, RecordId, Slice, Store, Symbol, TypeId};
use crate::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ValueId(u32);

impl ValueId {
    pub const UNSET: Self = Self(0);
    pub const EMPTY_STRING: Self = Self(3);

    pub fn bit(bit: bool) -> Self {
        Self(1 + u32::from(bit))
    }

    /// Whether it is `0`, `1` or `?`, each of which is made once.
    #[inline(always)]
    pub fn is_bit_or_unset(self) -> bool {
        self.0 < Self::EMPTY_STRING.0
    }
}

/// The integers below this are made once, and follow the other constants.
const SHARED_INTS: i64 = 257;
const FIRST_INT: u32 = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Unset,
    Bit(bool),
    Int(i64),
    Str {
        text: Slice,
        code: bool,
        origin: u32,
    },
    /// From the least significant, and the number that they stand for or else `?`.
    Bits(Slice, ValueId),
    List(Slice),
    /// A value and its name or `?`, first for the operator and then for each argument. One that is
    /// written out has the index of its operator in [`Store::sites`].
    Dag(Slice, u32),
    Def(RecordId),
    /// A field, a template argument or an iteration variable. Variables are bound by name.
    /// A template argument also knows its position among the bindings, which spares a search.
    Var(Symbol, Option<u32>),
    /// The declaration of an operator's iteration variable.
    Binder(Symbol),
    /// The name of a nameless record. It may change until the record is finished, because each
    /// copy that a loop makes needs its own.
    AnonymousName(Symbol),
    /// `value{index}`
    BitOf(ValueId, u32),
    /// `value.field`
    FieldOf(ValueId, Symbol),
    /// `Class<arguments>`, with an index into [`Store::calls`].
    Instance {
        call: u32,
        args: Slice,
    },
    /// An operator, with an index into [`Store::sites`].
    Op {
        op: Op,
        site: u32,
        operands: Slice,
    },
}

/// One `Class<...>` in the source.
#[derive(Clone)]
pub(crate) struct Call {
    pub span: Span,
    pub class: RecordId,
    /// Whether it is written in that class itself.
    pub recursive: bool,
    pub slots: SmallVec<[Slot; 4]>,
}

/// The template argument that a value is given for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Slot {
    pub param: u32,
    pub by_name: bool,
}

/// A summary of what a value waits for. Substitution skips every value that waits for nothing
/// that it can supply, so it neither walks nor copies the finished parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Needs(u16);

impl Needs {
    pub const NOTHING: Self = Self(0);
    /// Holds an expression of any kind, even one that can never be evaluated.
    pub const EVALUATION: Self = Self(1);
    /// Looks up records, which has its last chance when the enclosing def is finished.
    pub const LAST_PASS: Self = Self(2);
    /// Refers to a template argument.
    pub const ARGUMENT: Self = Self(4);
    /// Refers to a field or an iteration variable. The bits are a Bloom filter of their names.
    pub const ANY_NAME: Self = Self(!7);
    pub const ANY_VARIABLE: Self = Self(!3);

    pub fn name(name: Symbol) -> Self {
        Self(8 << (name.0 % 13))
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Needs {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Needs {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub kind: Kind,
    pub ty: TypeId,
    pub needs: Needs,
    /// The height and the number of parts of the value as a tree. Both saturate.
    pub depth: u16,
    pub size: u32,
}

impl Node {
    #[inline(always)]
    pub fn leaf(kind: Kind, ty: TypeId) -> Self {
        Self { kind, ty, needs: Needs::NOTHING, depth: 0, size: 1 }
    }
}

impl Store {
    pub(super) fn add_constants(&mut self) {
        self.push(Node::leaf(Kind::Unset, TypeId::UNTYPED));
        self.push(Node::leaf(Kind::Bit(false), TypeId::BIT));
        self.push(Node::leaf(Kind::Bit(true), TypeId::BIT));
        let empty = Kind::Str { text: Slice::EMPTY, code: false, origin: 0 };
        self.push(Node::leaf(empty, TypeId::STRING));
        self.nodes.extend((0..SHARED_INTS).map(|int| Node::leaf(Kind::Int(int), TypeId::INT)));
    }

    #[inline(always)]
    pub fn push(&mut self, node: Node) -> ValueId {
        self.nodes.push(node);
        ValueId(self.nodes.len() as u32 - 1)
    }

    #[inline(always)]
    pub fn node(&self, value: ValueId) -> &Node {
        &self.nodes[value.0 as usize]
    }

    #[inline(always)]
    pub fn kind(&self, value: ValueId) -> Kind {
        self.node(value).kind
    }

    #[inline(always)]
    pub fn ty(&self, value: ValueId) -> TypeId {
        self.node(value).ty
    }

    #[inline(always)]
    pub fn needs(&self, value: ValueId) -> Needs {
        self.node(value).needs
    }

    /// Whether nothing in the value is left to evaluate. It may still hold `?`.
    #[inline(always)]
    pub fn is_concrete(&self, value: ValueId) -> bool {
        !self.needs(value).meets(Needs::EVALUATION)
    }

    pub fn list_items(&self, value: ValueId) -> Option<Slice> {
        if let Kind::List(items) = self.kind(value) { Some(items) } else { None }
    }

    #[inline]
    pub fn int(&mut self, int: i64) -> ValueId {
        if let 0..SHARED_INTS = int {
            return ValueId(FIRST_INT + int as u32);
        }
        self.push(Node::leaf(Kind::Int(int), TypeId::INT))
    }

    /// Adds a node that needs what its children need, and `needs` besides.
    fn branch(&mut self, kind: Kind, ty: TypeId, needs: Needs, children: &[ValueId]) -> ValueId {
        let mut node = Node { needs, ..Node::leaf(kind, ty) };
        for &child in children {
            let child = self.node(child);
            node.needs |= child.needs;
            node.size = node.size.saturating_add(child.size);
            if child.depth > node.depth {
                node.depth = child.depth;
            }
        }
        node.depth = node.depth.saturating_add(1);
        self.push(node)
    }

    pub fn bits(&mut self, bits: &[ValueId]) -> ValueId {
        let number = self.bits_as_int(bits).map_or(ValueId::UNSET, |int| self.int(int));
        let (kind, ty) = (Kind::Bits(self.items.add(bits), number), self.types.bits(bits.len()));
        self.branch(kind, ty, Needs::NOTHING, bits)
    }

    pub fn list(&mut self, list_type: TypeId, items: &[ValueId]) -> ValueId {
        let kind = Kind::List(self.items.add(items));
        self.branch(kind, list_type, Needs::NOTHING, items)
    }

    pub fn list_of(&mut self, element_type: TypeId, items: &[ValueId]) -> ValueId {
        let ty = self.types.list_of(element_type);
        self.list(ty, items)
    }

    /// A dag that an operator computes.
    pub fn dag(&mut self, entries: &[ValueId]) -> ValueId {
        self.written_dag(entries, u32::MAX)
    }

    pub fn written_dag(&mut self, entries: &[ValueId], site: u32) -> ValueId {
        let kind = Kind::Dag(self.items.add(entries), site);
        self.branch(kind, TypeId::DAG, Needs::NOTHING, entries)
    }

    /// Joins two lists, in time that does not depend on the first one's length if it can grow.
    pub fn concat_lists(&mut self, left: ValueId, right: ValueId) -> Option<ValueId> {
        let (first, second) = (self.list_items(left)?, self.list_items(right)?);
        if second.len() == 0 {
            return Some(left);
        }
        let (left, right) = (*self.node(left), *self.node(right));
        let kind = Kind::List(self.items.concat(first, second));
        Some(self.push(Node {
            kind,
            ty: left.ty,
            needs: left.needs | right.needs,
            depth: left.depth.max(right.depth),
            size: left.size.saturating_add(right.size - 1),
        }))
    }

    /// All but the first element of a list that has one.
    pub fn tail(&mut self, list: ValueId) -> Option<ValueId> {
        let items = self.list_items(list).filter(|items| items.len() > 0)?;
        let (whole, rest) = (*self.node(list), items.part(1..items.len()));
        if !self.is_concrete(list) {
            self.steps += rest.len() / 2;
            let rest = self.items[rest].to_vec();
            return Some(self.list(whole.ty, &rest));
        }
        let size = whole.size - self.node(self.items[items][0]).size;
        Some(self.push(Node { kind: Kind::List(rest), size, ..whole }))
    }

    /// A field or an iteration variable.
    pub fn variable(&mut self, name: Symbol, ty: TypeId) -> ValueId {
        let needs = Needs::EVALUATION | Needs::name(name);
        self.push(Node { needs, ..Node::leaf(Kind::Var(name, None), ty) })
    }

    pub fn variable_name(&self, value: ValueId) -> Option<Symbol> {
        if let Kind::Var(name, _) = self.kind(value) { Some(name) } else { None }
    }

    /// A template argument, by its qualified name.
    pub fn argument(&mut self, name: Symbol, position: usize, ty: TypeId) -> ValueId {
        let needs = Needs::EVALUATION | Needs::ARGUMENT;
        self.push(Node { needs, ..Node::leaf(Kind::Var(name, Some(position as u32)), ty) })
    }

    /// The operand of `!foreach`, `!filter` or `!foldl` that declares a variable. It refers to
    /// nothing, so substitution passes it by.
    pub fn binder(&mut self, name: Symbol) -> ValueId {
        self.push(Node::leaf(Kind::Binder(name), TypeId::STRING))
    }

    pub fn bound_name(&self, binder: ValueId) -> Symbol {
        let Kind::Binder(name) = self.kind(binder) else {
            unreachable!("this operand is always made by `binder`")
        };
        name
    }

    pub fn anonymous_name(&mut self, name: Symbol) -> ValueId {
        let needs = Needs::EVALUATION | Needs::LAST_PASS | Needs::name(name);
        self.push(Node { needs, ..Node::leaf(Kind::AnonymousName(name), TypeId::STRING) })
    }

    pub fn pending_bit(&mut self, value: ValueId, index: usize) -> ValueId {
        self.branch(Kind::BitOf(value, index as u32), TypeId::BIT, Needs::EVALUATION, &[value])
    }

    pub fn pending_field(&mut self, value: ValueId, field: Symbol, ty: TypeId) -> ValueId {
        self.branch(Kind::FieldOf(value, field), ty, Needs::EVALUATION, &[value])
    }

    pub fn pending_instance(&mut self, call: u32, args: &[ValueId]) -> ValueId {
        let ty = self.record(self.calls[call as usize].class).ty;
        let kind = Kind::Instance { call, args: self.items.add(args) };
        self.branch(kind, ty, Needs::EVALUATION, args)
    }

    /// An instance whose arguments are known. Like one that names a field, it keeps what holds it
    /// waiting, and is looked at again when the record's fields are substituted.
    pub fn postponed_instance(&mut self, call: u32, args: &[ValueId]) -> ValueId {
        let instance = self.pending_instance(call, args);
        self.nodes[instance.0 as usize].needs |= Needs::name(Symbol::EMPTY);
        instance
    }

    pub fn pending_op(&mut self, op: Op, site: u32, ty: TypeId, operands: &[ValueId]) -> ValueId {
        let looks_up_records = match op {
            Op::Cast => self.types.is_record(ty) && self.str(operands[0]).is_some(),
            Op::Exists | Op::Instances => true,
            _ => false,
        };
        let needs = if looks_up_records { Needs::LAST_PASS } else { Needs::NOTHING };
        let kind = Kind::Op { op, site, operands: self.items.add(operands) };
        self.branch(kind, ty, needs | Needs::EVALUATION, operands)
    }

    /// The values that a value is made of.
    pub fn children(&self, value: ValueId) -> &[ValueId] {
        match &self.node(value).kind {
            Kind::Bits(items, _)
            | Kind::List(items)
            | Kind::Dag(items, _)
            | Kind::Instance { args: items, .. }
            | Kind::Op { operands: items, .. } => &self.items[*items],
            Kind::BitOf(inner, _) | Kind::FieldOf(inner, _) => std::slice::from_ref(inner),
            _ => &[],
        }
    }

    /// Whether the variable `name` occurs in the value.
    pub fn mentions(&self, value: ValueId, name: Symbol) -> bool {
        match self.kind(value) {
            Kind::Var(variable, _) => variable == name,
            _ if self.is_concrete(value) => false,
            _ => self.children(value).iter().any(|&child| self.mentions(child, name)),
        }
    }

    /// Whether the value is not `?`, and holds no `?` as a bit or as an element.
    pub fn is_complete(&self, value: ValueId) -> bool {
        match self.kind(value) {
            Kind::Unset => false,
            Kind::Bits(items, _) | Kind::List(items) => {
                self.items[items].iter().all(|&item| self.is_complete(item))
            }
            _ => true,
        }
    }
}
