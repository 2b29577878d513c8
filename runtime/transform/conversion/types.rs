//! What each type becomes.

use std::sync::Arc;

use opgen_core::interfaces::{BranchOpInterface, FunctionOpInterface};
use opgen_core::types::FunctionType;
use opgen_core::{Block, Context, InsertionPoint, Operation, Region, Type, Value, View};
use smallvec::{SmallVec, smallvec};

use super::casts::{self, cast};
use crate::rewrite::{Match, Rewriter, pass_more};

pub(super) type Types = SmallVec<[Type; 2]>;

/// It gives `None` for a type that it is not about.
type Rule = dyn Fn(&Context, Type, &TypeConverter) -> Option<Match<Types>> + Send + Sync;

/// Rules for converting types. A type that no rule is about stays as it is, but for those in a function's type. A
/// clone is cheap.
#[derive(Clone, Default)]
pub struct TypeConverter(Arc<Vec<Arc<Rule>>>);

impl TypeConverter {
    /// A converter that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule for the types that are a `V`. It gets this converter, for the types inside.
    ///
    /// Later rules are asked first. A type cannot be converted if all the rules about it decline.
    pub fn add<V: View<Handle = Type>>(
        &mut self,
        rule: impl Fn(&Context, V, &Self) -> Match<Type> + Send + Sync + 'static,
    ) -> &mut Self {
        self.push(Arc::new(move |cx, ty, this| {
            Some(rule(cx, ty.cast(cx)?, this).map(|new| smallvec![new]))
        }))
    }

    /// Like [`add`](Self::add), where one value becomes any number of them.
    pub fn add_many<V: View<Handle = Type>>(
        &mut self,
        rule: impl Fn(&Context, V, &Self) -> Match<Vec<Type>> + Send + Sync + 'static,
    ) -> &mut Self {
        self.push(Arc::new(move |cx, ty, this| Some(rule(cx, ty.cast(cx)?, this).map(Types::from))))
    }

    fn push(&mut self, rule: Arc<Rule>) -> &mut Self {
        Arc::make_mut(&mut self.0).push(rule);
        self
    }

    pub(super) fn parts(&self, cx: &Context, ty: Type) -> Match<Types> {
        let mut refusal = None;
        for outcome in self.0.iter().rev().filter_map(|rule| rule(cx, ty, self)) {
            match outcome {
                Ok(types) => return Ok(types),
                Err(why) => refusal = refusal.or(Some(why)),
            }
        }
        match refusal {
            Some(why) => Err(format!("'{}' cannot be converted: {why}", ty.display(cx)).into()),
            // It must go on matching the function that it is the type of.
            None if let Some(function) = ty.cast::<FunctionType>(cx) => {
                let all = |types: &[Type]| self.convert_all(cx, types.iter().copied());
                let (inputs, results) = (all(function.inputs(cx))?, all(function.results(cx))?);
                Ok(smallvec![*FunctionType::new(cx, &inputs, &results)])
            }
            None => Ok(smallvec![ty]),
        }
    }

    /// The one type that `ty` becomes.
    pub fn convert(&self, cx: &Context, ty: impl Into<Type>) -> Match<Type> {
        let ty = ty.into();
        match *self.parts(cx, ty)? {
            [only] => Ok(only),
            ref all => Err(format!("'{}' becomes {} types", ty.display(cx), all.len()).into()),
        }
    }

    /// All that `types` become, as one list.
    pub fn convert_all(
        &self,
        cx: &Context,
        types: impl IntoIterator<Item = Type>,
    ) -> Match<Vec<Type>> {
        let mut all = Vec::new();
        for ty in types {
            all.extend(self.parts(cx, ty)?);
        }
        Ok(all)
    }

    /// Whether `ty` stays as it is.
    pub fn is_legal(&self, cx: &Context, ty: impl Into<Type>) -> bool {
        let ty = ty.into();
        self.parts(cx, ty).is_ok_and(|types| *types == [ty])
    }

    /// Whether the operands, the results and the block arguments of `op` keep their types, and a function its signature.
    pub fn is_legal_op(&self, cx: &Context, op: impl Into<Operation>) -> bool {
        let op = op.into();
        let entries = op.regions(cx).iter().flat_map(|region| region.blocks(cx));
        let arguments = entries.flat_map(|block| block.arguments(cx));
        let mut values = op.operands(cx).iter().chain(op.results(cx)).chain(arguments);
        let function = op.interface::<dyn FunctionOpInterface>(cx).map(|it| it.signature(cx));
        let mut signature =
            function.iter().flat_map(|it| it.inputs(cx).iter().chain(it.results(cx)));
        values.all(|value| self.is_legal(cx, value.ty(cx)))
            && signature.all(|&ty| self.is_legal(cx, ty))
    }

    /// [Converts](Self::convert_block) each block of `region`.
    pub fn convert_region(&self, rw: &mut Rewriter<'_>, region: Region) -> Match {
        region.blocks(rw).to_vec().into_iter().try_for_each(|block| self.convert_block(rw, block))
    }

    /// Converts the arguments of `block`, and what each branch passes to them. Their users get casts.
    pub fn convert_block(&self, rw: &mut Rewriter<'_>, block: Block) -> Match {
        let old = block.arguments(rw).to_vec();
        let types: Vec<_> = old.iter().map(|it| self.parts(rw, it.ty(rw))).collect::<Match<_>>()?;
        if old.iter().zip(&types).all(|(value, types)| **types == [value.ty(rw)]) {
            return Ok(());
        }
        let is_one_to_one = types.iter().all(|types| types.len() == 1);
        let mut edges = Vec::new();
        for edge in block.uses(rw).to_vec() {
            let op = edge.user();
            let branch =
                op.interface::<dyn BranchOpInterface>(rw).ok_or("an unknown op branches there")?;
            let passed = branch.successor_operands(rw, edge.index());
            let range = op.operand_range(rw, passed).filter(|range| range.len() == old.len());
            let mut values = Vec::new();
            for (index, types) in range.ok_or("a branch makes an argument itself")?.zip(&types) {
                let new = casts::for_user(rw, op.operand(rw, index), types, op);
                if is_one_to_one {
                    op.set_operand(rw, index, new[0]);
                }
                values.extend(new);
            }
            edges.push((edge, values));
        }

        let rw = &mut rw.nested(InsertionPoint::Start(block));
        for (&argument, types) in old.iter().zip(&types) {
            let (ty, location, uses) =
                (argument.ty(rw), argument.location(rw), argument.uses(rw).to_vec());
            let new: Vec<Value> = if is_one_to_one {
                argument.set_type(rw, types[0]);
                vec![argument]
            } else {
                types.iter().map(|&ty| block.add_argument(rw, ty, location)).collect()
            };
            rw.set_location(location);
            let stand_in = cast(rw, &new, ty);
            uses.iter().for_each(|used| used.user().set_operand(rw, used.index(), stand_in));
        }
        if !is_one_to_one {
            pass_more(rw, edges)?;
            Block::erase_arguments_and_operands(rw, &old);
        }
        Ok(())
    }
}

impl std::fmt::Debug for TypeConverter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TypeConverter").field("rules", &self.0.len()).finish()
    }
}
