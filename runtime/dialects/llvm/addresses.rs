//! The ops that name a global, a function or a block.

use super::{
    AddressOfOp, AliasOp, BlockAddressAttr, BlockAddressOp, BlockTagOp, DSOLocalEquivalentOp,
    GlobalCtorsOp, GlobalDtorsOp, GlobalOp, IFuncOp, LLVMFuncOp, LLVMPointerType, Linkage,
    ZeroAttr, is_module,
};
use crate::attributes::FlatSymbolRefAttr;
use crate::dialects::verifying::{ensure, ensure_at};
use crate::hooks::Verify;
use crate::interfaces::{Effect, EffectKind, MemoryEffectOpInterface, SymbolUserOpInterface};
use crate::rewrite::{Constants, Fold, Folded};
use crate::{Attribute, Context, Operation, Result, Trait, match_view};

/// What `name` stands for in the module around `op`.
fn lookup(cx: &Context, op: Operation, name: FlatSymbolRefAttr) -> Option<Operation> {
    op.ancestors(cx).find(|&outer| is_module(cx, outer))?.resolve_symbol(cx, name)
}

impl AddressOfOp {
    /// The global, function, alias or ifunc whose address this is.
    pub fn target(self, cx: &Context) -> Option<Operation> {
        lookup(cx, *self, self.global_name(cx))
    }

    pub(crate) fn is_per_thread(self, cx: &Context) -> bool {
        self.target(cx).is_some_and(|it| it.attribute(cx, GlobalOp::THREAD_LOCAL_ATTR).is_some())
    }
}

/// The address of a `thread_local` is no constant that could be made again on another thread.
impl Fold for AddressOfOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        (!self.is_per_thread(cx)).then(|| Attribute::from(self.global_name(cx)).into())
    }
}

/// A region in a function may run on another thread, which has its own copy of a `thread_local`.
impl MemoryEffectOpInterface for AddressOfOp {
    fn effects(&self, cx: &Context) -> Vec<Effect> {
        let is_nested =
            self.parent_op(cx).is_some_and(|it| !it.has_trait(cx, Trait::IsolatedFromAbove));
        Vec::from_iter((is_nested && self.is_per_thread(cx)).then(|| Effect::new(EffectKind::Read)))
    }
}

impl SymbolUserOpInterface for AddressOfOp {
    fn verify_symbol_uses(&self, cx: &Context) -> Result {
        let own = self.res_type(cx).address_space(cx);
        let space = self.target(cx).and_then(|target| {
            match_view!(
                cx,
                match target {
                    GlobalOp(global) => Some(global.addr_space(cx) as u32),
                    AliasOp(alias) =>
                        Some(alias.pointer_type(cx).map_or(own, |it| it.address_space(cx))),
                    _ => (target.is::<LLVMFuncOp>(cx) || target.is::<IFuncOp>(cx)).then_some(own),
                }
            )
        });
        ensure(
            cx,
            *self,
            space.is_some(),
            "must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or 'llvm.func' or 'llvm.mlir.ifunc'",
        )?;
        ensure(
            cx,
            *self,
            space == Some(own),
            "pointer address space must match address space of the referenced global or alias",
        )
    }
}

impl AliasOp {
    /// The symbols whose addresses the region takes.
    fn aliasees(self, cx: &Context) -> impl Iterator<Item = Operation> {
        self.initializer(cx).operations(cx).filter_map(|op| op.cast::<AddressOfOp>(cx)?.target(cx))
    }
}

impl SymbolUserOpInterface for DSOLocalEquivalentOp {
    fn verify_symbol_uses(&self, cx: &Context) -> Result {
        let target = lookup(cx, **self, self.function_name(cx));
        let function = target.and_then(|target| target.cast::<LLVMFuncOp>(cx));
        let alias = target.and_then(|target| target.cast::<AliasOp>(cx));
        let linkage = function.map(|it| it.linkage(cx)).or(alias.map(|it| it.linkage(cx)));
        ensure(
            cx,
            *self,
            linkage.is_some(),
            "must reference a global defined by 'llvm.func' or 'llvm.mlir.alias'",
        )?;
        let is_data = alias.is_some_and(|alias| alias.aliasees(cx).any(|it| it.is::<GlobalOp>(cx)));
        ensure(cx, *self, !is_data, "must reference an alias to a function")?;
        let is_weak = linkage == Some(Linkage::ExternWeak);
        ensure(cx, *self, !is_weak, "target function with 'extern_weak' linkage not allowed")
    }
}

impl BlockAddressAttr {
    /// The tag that marks the block, as seen from `op`.
    pub fn tag_op(self, cx: &Context, op: Operation) -> Option<BlockTagOp> {
        let function = lookup(cx, op, self.function(cx))?.cast::<LLVMFuncOp>(cx)?;
        // A tag nearly always starts its block, which spares a walk through all the ops.
        let firsts = function.body(cx).blocks(cx).iter().filter_map(|block| block.first_op(cx));
        let mut tags = firsts.chain(function.walk(cx)).filter_map(|op| op.cast::<BlockTagOp>(cx));
        tags.find(|op| op.tag(cx) == self.tag(cx))
    }
}

impl SymbolUserOpInterface for BlockAddressOp {
    fn verify_symbol_uses(&self, cx: &Context) -> Result {
        let exists = self.block_addr(cx).tag_op(cx, **self).is_some();
        ensure(
            cx,
            *self,
            exists,
            "expects an existing block label target in the referenced function",
        )
    }
}

impl Verify for IFuncOp {
    fn verify_op(self, cx: &Context) -> Result {
        use Linkage::{Appending, AvailableExternally, Common, ExternWeak};
        let linkage = self.linkage(cx);
        ensure(
            cx,
            self,
            !matches!(linkage, Appending | AvailableExternally | Common | ExternWeak),
            format_args!(
                "'{linkage}' linkage not supported in ifuncs, available options: private, internal, linkonce, weak, \
             linkonce_odr, weak_odr, or external linkage"
            ),
        )
    }
}

impl SymbolUserOpInterface for IFuncOp {
    fn verify_symbol_uses(&self, cx: &Context) -> Result {
        let (mut target, mut aliases) = (lookup(cx, **self, self.resolver(cx)), Vec::new());
        while let Some(alias) = target.and_then(|target| target.cast::<AliasOp>(cx)) {
            target = alias.aliasees(cx).next().filter(|_| !aliases.contains(&alias));
            aliases.push(alias);
        }
        let Some(resolver) = target.and_then(|target| target.cast::<LLVMFuncOp>(cx)) else {
            return Err(self.error(cx, "must have a function resolver"));
        };
        let is_defined =
            !resolver.body(cx).is_empty(cx) && resolver.linkage(cx) != Linkage::AvailableExternally;
        ensure(cx, *self, is_defined, "resolver must be a definition")?;
        let result = resolver.function_type(cx).return_type(cx);
        ensure(cx, *self, result.is::<LLVMPointerType>(cx), "resolver must return a pointer")?;
        let wanted = LLVMPointerType::new(cx, Some(self.address_space(cx) as u32));
        ensure(cx, *self, self.resolver_type(cx) == *wanted, "resolver has incorrect type")
    }
}

macro_rules! structors {
    ($($op:ty: $functions:ident),*) => {$(
        impl Verify for $op {
            fn verify_op(self, cx: &Context) -> Result {
                let (count, data) = (self.$functions(cx).len(), self.data(cx).values(cx));
                let fit = data.iter().all(|it| it.is::<FlatSymbolRefAttr>(cx) || it.is::<ZeroAttr>(cx));
                ensure_at(cx, self, fit, "data element must be symbol or #llvm.zero")?;
                let are_paired = count == self.priorities(cx).len() && count == data.len();
                let message = concat!(
                    stringify!($functions),
                    ", priorities, and data must have the same number of elements"
                );
                ensure_at(cx, self, are_paired, message)?;
                Ok(())
            }
        }

        impl SymbolUserOpInterface for $op {
            fn verify_symbol_uses(&self, cx: &Context) -> Result {
                self.$functions(cx).into_iter().try_for_each(|name| verify_defined(cx, **self, name))
            }
        }
    )*};
}

structors!(GlobalCtorsOp: ctors, GlobalDtorsOp: dtors);

fn verify_defined(cx: &Context, op: Operation, symbol: FlatSymbolRefAttr) -> Result {
    let (name, function) = (symbol.value(cx), op.resolve_symbol_as::<LLVMFuncOp>(cx, symbol));
    ensure(
        cx,
        op,
        function.is_some(),
        format_args!("'{name}' does not reference a valid LLVM function"),
    )?;
    let is_defined = function.is_some_and(|function| !function.body(cx).is_empty(cx));
    ensure(cx, op, is_defined, format_args!("'{name}' does not have a definition"))
}
