//! Operations.

use crate::{Codec, Constraint, OpFormat, Refs, Trait};

schema! {
    /// All that ODS says about an op.
    pub struct Op<R> {
        pub name: R::Text,
        pub operands: Groups<R>,
        pub results: Groups<R>,
        /// Inherent attributes and then properties, as declared. Segment sizes come last.
        pub slots: Vec<Slot<R>>,
        /// The generic form has the slots in `<{...}>`, and not among the other attributes.
        pub has_properties: bool,
        /// Only the last region may be variadic, and so for successors.
        pub regions: Vec<Declared<R>>,
        pub successors: Vec<Declared<R>>,
        /// In the order that they are verified.
        pub traits: Vec<Listed<R>>,
        pub syntax: OpSyntax<R>,
        /// The dialect whose prefix may be left out directly inside this op's regions.
        pub default_dialect: Option<R::Text>,
        pub inference: Inference<R>,
        /// All of its memory effects, if ODS declares them.
        pub effects: Option<Vec<Effect<R>>>,
        pub symbol: Symbol,
        pub answers: Vec<Answers<R>>,
        /// Every hook that it needs.
        pub hooks: Vec<R::Hook>,
    }

    /// The declared operands, or the declared results, of an op.
    pub struct Groups<R> {
        pub groups: Vec<Declared<R>>,
        /// The slot that holds the size of each group. Without it, the groups of variable length share evenly what
        /// the others leave.
        pub sizes: Option<usize>,
        /// How many groups hold exactly one value.
        pub singles: usize,
    }

    /// One declared operand, result, region or successor, which may stand for any number of them.
    pub struct Declared<R> {
        pub name: R::Text,
        pub arity: Arity,
        pub constraint: Constraint<R>,
    }

    #[derive(Copy)]
    pub enum Arity {
        One,
        Optional,
        Variadic,
        /// A list of lists, whose lengths are in this slot.
        Nested(usize),
    }

    /// An inherent attribute or a property.
    pub struct Slot<R> {
        pub name: R::Text,
        pub constraint: Constraint<R>,
        pub presence: Presence<R>,
        pub storage: Storage<R>,
    }

    pub enum Presence<R> {
        Required,
        Optional,
        /// Filled with this value when the op is created.
        Filled(R::Expr),
        /// Read as this value when absent.
        Implied(R::Expr),
    }

    pub enum Storage<R> {
        /// An attribute of the class that this predicate tests for.
        Attribute(R::Expr),
        /// A property, held as the attribute that stands for it in the generic form.
        Property(Codec<R>),
        /// `operandSegmentSizes` or `resultSegmentSizes`, for this many groups.
        SegmentSizes(usize),
    }

    /// A trait or an interface in an op's list.
    pub enum Listed<R> {
        Native(Trait),
        HasParent(Vec<R::Text>),
        ImplicitTerminator(R::Text),
        /// A `PredOpTrait`.
        Predicate(Constraint<R>),
        /// The constraint of the attribute in this slot, where that is about the whole op.
        SlotPredicate(usize, Constraint<R>),
        /// A trait or an interface by its C++ name, less `::mlir::`. The schema says all there is to say of it.
        Named(R::Text),
        /// An interface whose methods take a hook.
        Interface(R::Text),
        /// A trait of the dialect's own, with its parameters, or a clause.
        Check(R::Hook, R::Text),
    }

    /// The methods of one of the dialect's interfaces, translated for one op.
    pub struct Answers<R> {
        pub interface: R::Text,
        /// Each stands under a binder for the op and one for each argument.
        pub methods: Vec<R::Expr>,
    }

    /// How an op's custom form is read and written. A hook that is written wins, whichever this is.
    pub enum OpSyntax<R> {
        /// It has none.
        Generic,
        Format(OpFormat<R>),
        /// That of `func.func`.
        Function,
        Hook(R::Hook),
    }

    /// How an op's result types follow from its operands and attributes. A hook that is written wins here too.
    pub enum Inference<R> {
        None,
        /// By rule, in an order in which each rule's source is known.
        Rules(Vec<TypeRule<R>>),
        /// By rule when the op is built, but an op may have other types too.
        Defaults(Vec<TypeRule<R>>),
        Hook(R::Hook),
    }

    /// Gives the values of `target` the type of `source`, passed through `transform` if there is one.
    pub struct TypeRule<R> {
        pub target: Values,
        pub source: TypeSource,
        pub transform: Option<R::Expr>,
    }

    /// Some of an op's operands or results.
    #[derive(Copy)]
    pub enum Values {
        Operand(usize),
        Result(usize),
        Operands,
        Results,
    }

    #[derive(Copy)]
    pub enum TypeSource {
        /// The transform builds the type from nothing.
        Nothing,
        Values(Values),
        /// The type of the attribute in this slot.
        Slot(usize),
        /// The element type of this shaped value, once for each element.
        Elements(Values),
    }

    /// One memory effect that ODS declares.
    pub struct Effect<R> {
        pub kind: EffectKind,
        pub on: EffectTarget,
        /// The resource's C++ class, without its namespace.
        pub resource: R::Text,
    }

    /// What an op does to memory.
    #[derive(Copy)]
    #[non_exhaustive]
    pub enum EffectKind {
        /// It makes new memory.
        Allocate,
        /// It releases memory.
        Free,
        /// It reads memory.
        Read,
        /// It changes memory.
        Write,
    }

    #[derive(Copy)]
    pub enum EffectTarget {
        Anything,
        Values(Values),
        /// The symbol that the attribute in this slot names.
        Slot(usize),
    }

    /// What the op's class says of its symbol, if it defines one.
    #[derive(Copy, Default)]
    pub struct Symbol {
        /// It may have no name.
        pub is_optional: bool,
        /// It is a declaration when it has no body.
        pub may_be_declaration: bool,
        /// Only its own code knows whether it may go once nothing refers to it.
        pub may_have_to_stay: bool,
    }
}

impl<R: Refs> Op<R> {
    pub fn has_trait(&self, wanted: Trait) -> bool {
        self.traits.iter().any(|listed| match listed {
            Listed::Native(native) => *native == wanted,
            Listed::ImplicitTerminator(_) => wanted == Trait::SingleBlock,
            _ => false,
        })
    }

    /// Whether the op lists this trait or interface, and needs no hook for it.
    pub fn names(&self, wanted: &str) -> bool {
        self.traits.iter().any(|it| matches!(it, Listed::Named(name) if name.as_ref() == wanted))
    }

    /// Whether the op lists this interface, and only a hook can answer for it.
    pub fn defers(&self, wanted: &str) -> bool {
        self.traits
            .iter()
            .any(|it| matches!(it, Listed::Interface(name) if name.as_ref() == wanted))
    }

    #[inline]
    pub fn slot_index(&self, name: &str) -> Option<usize> {
        self.slots.iter().position(|slot| slot.name.as_ref() == name)
    }

    /// The op that ends each region, and that the custom form leaves out.
    pub fn implicit_terminator(&self) -> Option<&str> {
        self.traits.iter().find_map(|listed| match listed {
            Listed::ImplicitTerminator(name) => Some(name.as_ref()),
            _ => None,
        })
    }

    pub fn arity(&self, which: Values) -> Arity {
        self.declared(which).map_or(Arity::Variadic, |group| group.arity)
    }

    /// The one operand or result that `which` names.
    pub fn declared(&self, which: Values) -> Option<&Declared<R>> {
        match which {
            Values::Operand(index) => self.operands.groups.get(index),
            Values::Result(index) => self.results.groups.get(index),
            Values::Operands | Values::Results => None,
        }
    }
}

impl<R: Refs> Groups<R> {
    pub fn new(groups: Vec<Declared<R>>, sizes: Option<usize>) -> Self {
        let singles = groups.iter().filter(|group| group.arity == Arity::One).count();
        Self { groups, sizes, singles }
    }

    /// Whether each group is one value, so that a group's index is that of its value.
    #[inline]
    pub fn are_all_single(&self) -> bool {
        self.sizes.is_none() && self.singles == self.groups.len()
    }

    /// The size of each group of variable length, where no slot holds the sizes.
    pub fn share(&self, count: usize) -> usize {
        count
            .saturating_sub(self.singles)
            .checked_div(self.groups.len() - self.singles)
            .unwrap_or(0)
    }

    /// The positions of each group among `count` values, given the `stored` sizes if a slot has them. Ranges never
    /// reach past `count`, even if the op is invalid.
    #[inline]
    pub fn ranges<'a>(
        &'a self,
        stored: Option<&'a [i32]>,
        count: usize,
    ) -> impl Iterator<Item = std::ops::Range<usize>> + use<'a, R> {
        let share = if stored.is_some() { 0 } else { self.share(count) };
        let mut end = 0usize;
        self.groups.iter().enumerate().map(move |(index, group)| {
            let size = match stored {
                Some(sizes) => sizes.get(index).map_or(0, |&size| size.max(0) as usize),
                None if group.arity == Arity::One => 1,
                None => share,
            };
            let start = end;
            end = (start + size).min(count);
            start..end
        })
    }
}
