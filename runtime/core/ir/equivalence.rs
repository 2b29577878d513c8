//! Whether two operations do the same.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHasher};
use smallvec::SmallVec;

use super::arena::Handle;
use crate::{Context, Mapping, Operation, Trait, Value};

impl Operation {
    /// Whether both have the same name, attributes, types of operands and results, and number of regions and
    /// successors.
    pub fn has_shape_of(self, cx: &Context, other: Self) -> bool {
        let (a, b) = (self.open(cx), other.open(cx));
        let types_agree = |a: &[Value], b: &[Value]| {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.ty(cx) == b.ty(cx))
        };
        a.kind_index() == b.kind_index()
            && a.slots() == b.slots()
            && a.discardable_attributes() == b.discardable_attributes()
            && a.unregistered_properties() == b.unregistered_properties()
            && types_agree(a.results(), b.results())
            && types_agree(a.operands(), b.operands())
            && a.regions().len() == b.regions().len()
            && a.successors().len() == b.successors().len()
    }

    /// A hash that is equal for operations with [one shape](Self::has_shape_of).
    pub fn shape_hash(self, cx: &Context) -> u64 {
        let (op, mut hasher) = (self.open(cx), FxHasher::default());
        (op.kind_index(), op.slots(), op.discardable_attributes()).hash(&mut hasher);
        op.results().iter().for_each(|result| result.ty(cx).hash(&mut hasher));
        hasher.finish()
    }

    /// Whether both have [one shape](Self::has_shape_of), the same operands and successors, and regions that are copies
    /// of each other. Locations do not count, nor does the order of a commutative operation's operands.
    pub fn is_equivalent_to(self, cx: &Context, other: Self) -> bool {
        let (a, b) = (self.open(cx), other.open(cx));
        if !a.has_regions() && a.operands() == b.operands() && a.successors() == b.successors() {
            return self.has_shape_of(cx, other);
        }
        let mut mapping = Mapping::new();
        if !a.has_regions() {
            return self.has_shape_of(cx, other) && self.uses_the_same(cx, other, &mapping);
        }
        let pairs = || self.walk(cx).zip(other.walk(cx));
        // A graph region may use a value before its definition, so all are paired first.
        pairs().all(|(a, b)| {
            let is_in_place = a == self
                || a.parent_block(cx).map(|block| mapping.block(block)) == b.parent_block(cx);
            is_in_place && a.has_shape_of(cx, b) && a.pair_parts(cx, b, &mut mapping)
        }) && self.walk(cx).count() == other.walk(cx).count()
            && pairs().all(|(a, b)| a.uses_the_same(cx, b, &mapping))
    }

    /// A hash that is equal for [equivalent](Self::is_equivalent_to) operations.
    pub fn equivalence_hash(self, cx: &Context) -> u64 {
        let mut hash = self.shape_hash(cx);
        let turn = if self.has_trait(cx, Trait::Commutative) { 0 } else { 7 };
        for operand in self.operands(cx) {
            hash = hash.rotate_left(turn).wrapping_add(FxBuildHasher.hash_one(operand));
        }
        // A few of the inner operations tell most regions apart.
        if !self.regions(cx).is_empty() {
            for inner in self.walk(cx).skip(1).take(8) {
                let outer = inner.operands(cx).iter().filter(|value| {
                    let owner = value.parent_region(cx).and_then(|home| home.parent_op(cx));
                    owner.is_none_or(|owner| !self.contains(cx, owner))
                });
                let start = hash.rotate_left(7).wrapping_add(inner.shape_hash(cx));
                hash = outer.map(|it| FxBuildHasher.hash_one(it)).fold(start, u64::wrapping_add);
            }
        }
        hash
    }

    fn pair_parts(self, cx: &Context, other: Self, mapping: &mut Mapping) -> bool {
        mapping.map_values(self.results(cx), other.results(cx));
        self.regions(cx).iter().zip(other.regions(cx)).all(|(a, b)| {
            a.blocks(cx).len() == b.blocks(cx).len()
                && a.blocks(cx).iter().zip(b.blocks(cx)).all(|(&a, &b)| {
                    mapping.map_block(a, b);
                    mapping.map_values(a.arguments(cx), b.arguments(cx));
                    a.argument_types(cx).eq(b.argument_types(cx))
                })
        })
    }

    fn uses_the_same(self, cx: &Context, other: Self, mapping: &Mapping) -> bool {
        fn sorted(values: impl Iterator<Item = Value>) -> SmallVec<[u32; 4]> {
            let mut indices: SmallVec<_> = values.map(|value| value.key().index).collect();
            indices.sort_unstable();
            indices
        }
        let own = self.operands(cx).iter().map(|&value| mapping.value(value));
        let others = other.operands(cx).iter().copied();
        let successors = self.successors(cx).iter().map(|&block| mapping.block(block));
        successors.eq(other.successors(cx).iter().copied())
            && (own.clone().eq(others.clone())
                || (self.has_trait(cx, Trait::Commutative) && sorted(own) == sorted(others)))
    }
}
