//! Working out an op's results without running it, and making the constants that come of that.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::Constants;
use crate::attributes::{IntegerAttr, TypedAttr};
use crate::types::ShapedType;
use crate::{
    AsOperation, Attribute, Builder, Context, Dialect, Operation, Region, Trait, Type, Value, View,
    interface,
};

/// An op whose results are sometimes constants, or values that exist already.
pub trait Fold: AsOperation {
    /// What the results are, given these constant operands. The op is then erased, so it must have no other effect.
    ///
    /// Take constants from `constants` alone: an analysis asks what the op would give if its operands had those values.
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded>;
}

interface!(Fold for Operation {});

/// What one result folds to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FoldResult {
    /// A value of the same type, which is defined before the op.
    Value(Value),
    /// A constant, which the op's dialect [materializes](MaterializeConstant).
    Constant(Attribute),
}

/// What an op folds to. `into` makes it from a value or an attribute, and `collect` from one for each result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folded(SmallVec<[FoldResult; 1]>);

impl Folded {
    /// One for each result.
    pub fn results(&self) -> &[FoldResult] {
        &self.0
    }
}

impl From<FoldResult> for Folded {
    fn from(result: FoldResult) -> Self {
        Self(smallvec![result])
    }
}

impl From<Value> for Folded {
    fn from(value: Value) -> Self {
        FoldResult::Value(value).into()
    }
}

impl<A: View<Handle = Attribute>> From<A> for Folded {
    fn from(constant: A) -> Self {
        FoldResult::Constant(constant.into()).into()
    }
}

impl<T: Into<Self>> FromIterator<T> for Folded {
    fn from_iter<I: IntoIterator<Item = T>>(results: I) -> Self {
        Self(results.into_iter().flat_map(|result| result.into().0).collect())
    }
}

impl Operation {
    /// What this op gives if its operands have these constants, by its [`Fold`] hook or by being
    /// [constant-like](Trait::ConstantLike), [idempotent](Trait::Idempotent) or an [involution](Trait::Involution).
    pub fn fold(self, cx: &Context, constants: &[Option<Attribute>]) -> Option<Folded> {
        let folded = match self.interface::<dyn Fold>(cx) {
            Some(hook) => hook.fold(cx, Constants::new(self, constants)),
            None if self.has_trait(cx, Trait::ConstantLike) => {
                self.stored_constant(cx).map(Folded::from)
            }
            None => None,
        };
        let folded = folded.or_else(|| self.fold_by_traits(cx).map(Folded::from))?;
        let fits = |(folded, result): (&FoldResult, &Value)| match *folded {
            FoldResult::Value(value) => {
                value.defining_op(cx) != Some(self) && value.ty(cx) == result.ty(cx)
            }
            FoldResult::Constant(_) => true,
        };
        let results = self.results(cx);
        (folded.0.len() == results.len() && folded.0.iter().zip(results).all(fits))
            .then_some(folded)
    }

    /// Whether [`fold`](Self::fold) may give anything. If not, its constants need not be looked up.
    #[inline]
    pub fn can_fold(self, cx: &Context) -> bool {
        let kind = self.kind(cx);
        let traits = [Trait::ConstantLike, Trait::Idempotent, Trait::Involution];
        traits.iter().any(|&it| kind.has_trait(it)) || self.may_implement::<dyn Fold>(cx)
    }

    fn fold_by_traits(self, cx: &Context) -> Option<Value> {
        let is_idempotent = self.has_trait(cx, Trait::Idempotent);
        if !is_idempotent && !self.has_trait(cx, Trait::Involution) {
            return None;
        }
        let twin = |input: Value| {
            input.defining_op(cx).filter(|inner| {
                inner.kind_index(cx) == self.kind_index(cx)
                    && inner.slots(cx) == self.slots(cx)
                    && inner.operand_types(cx).eq([input.ty(cx)])
            })
        };
        let value = match *self.operands(cx) {
            [input] if is_idempotent => twin(input).map(|_| input),
            [input] => twin(input).map(|inner| inner.operand(cx, 0)),
            [left, right] if is_idempotent && left == right => Some(left),
            _ => None,
        };
        // The traits speak of the result alone.
        value.filter(|_| self.regions(cx).is_empty() && self.is_effect_free(cx))
    }

    fn own_constant(self, cx: &Context) -> Option<Attribute> {
        if !self.operands(cx).is_empty() {
            return None;
        }
        match self.interface::<dyn Fold>(cx) {
            Some(hook) => match *hook.fold(cx, Constants::new(self, &[]))?.results() {
                [FoldResult::Constant(constant)] => Some(constant),
                _ => None,
            },
            None => self.stored_constant(cx),
        }
    }

    /// Of several attributes, any may bear on the value.
    fn stored_constant(self, cx: &Context) -> Option<Attribute> {
        match *self.slots(cx) {
            [only] => only.filter(|&it| self.result_types(cx).all(|ty| can_be_of_type(cx, it, ty))),
            _ => None,
        }
    }
}

/// Folds take a number's width and shape from its attribute. What stands for another type is up to that type's dialect.
fn can_be_of_type(cx: &Context, constant: Attribute, ty: Type) -> bool {
    let Some(own) = constant.cast::<TypedAttr>(cx).map(|it| it.ty(cx)).filter(|&own| own != ty)
    else {
        return true;
    };
    let element = ty.element_type_or_self(cx);
    match ty.cast::<ShapedType>(cx) {
        Some(shaped) if !shaped.has_static_shape(cx) => {
            own != element && own.element_type_or_self(cx) == element
        }
        _ => element != Type::INDEX && element.bit_width(cx).is_none(),
    }
}

impl Value {
    /// What the defining operation stands for, if it is [constant-like](Trait::ConstantLike): what it
    /// [folds](Fold) to, or without that hook its only attribute, unless that is a number of another type.
    #[inline]
    pub fn constant(self, cx: &Context) -> Option<Attribute> {
        self.defining_op(cx).filter(|op| op.has_trait(cx, Trait::ConstantLike))?.own_constant(cx)
    }

    /// The [constant](Self::constant), if it is an `A`.
    pub fn constant_as<A: View<Handle = Attribute>>(self, cx: &Context) -> Option<A> {
        self.constant(cx)?.cast(cx)
    }

    /// The [constant](Self::constant), if it is an integer whose [value](IntegerAttr::value) fits.
    pub fn constant_int(self, cx: &Context) -> Option<i64> {
        self.constant_as::<IntegerAttr>(cx)?.value(cx)
    }
}

/// A dialect that can turn what its ops fold to into ops. See [`Context::attach_materializer`].
pub trait MaterializeConstant: Dialect {
    /// Builds one [constant-like](Trait::ConstantLike) op of any dialect that stands for `value` and has the type `ty`,
    /// or gives `None` if there is no such op.
    fn materialize_constant(builder: &mut Builder<'_>, value: Attribute, ty: Type)
    -> Option<Value>;
}

type Materializer = fn(&mut Builder<'_>, Attribute, Type) -> Option<Value>;

#[derive(Default)]
struct Materializers(FxHashMap<&'static str, Materializer>);

impl Context {
    /// Lets the ops of the dialect `D` fold to constants.
    pub fn attach_materializer<D: MaterializeConstant>(&mut self) {
        self.extension_mut::<Materializers>().0.insert(D::NAME, D::materialize_constant);
    }
}

impl Builder<'_> {
    /// Builds the constant `value` of the type `ty` as the dialect of `op` would, if it can.
    pub fn constant_for(
        &mut self,
        op: impl Into<Operation>,
        value: impl Into<Attribute>,
        ty: Type,
    ) -> Option<Value> {
        let materialize = *self.extension::<Materializers>().0.get(op.into().dialect(self))?;
        let checkpoint = self.checkpoint();
        let built = materialize(self, value.into(), ty).filter(|built| built.ty(self) == ty);
        match built {
            Some(_) => self.commit(checkpoint),
            None => self.roll_back(checkpoint),
        }
        built
    }
}

/// An op that constants are not hoisted out of, as one whose region will be outlined. An isolated op needs no hook.
pub trait ConstantScope: AsOperation {
    /// Whether the constants in `region`, which is the op's own, stay in it. By default they do.
    fn keeps_constants(&self, _cx: &Context, _region: Region) -> bool {
        true
    }
}

interface!(ConstantScope for Operation {});
