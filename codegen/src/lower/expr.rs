//! Takes translated C++ into the schema. Equal expressions are kept once.

use std::sync::Arc;

use opgen_schema::{Constraint, Slot};
use rustc_hash::{FxHashMap, FxHashSet};

use super::hooks::{Need, Needs};
use super::layout::Item;
use super::views::StoredView;
use super::{Lowerer, known};
use crate::ods::cpp::{Expr, ExprKind, On, Test};
use crate::ods::{
    AttrConstraintId, BlockConstraintId, Pred, PropConstraintId, Source, TypeConstraintId,
};

/// What has been lowered once, with what it needs.
type Memo<K, V> = FxHashMap<K, (V, Needs)>;

#[derive(Default)]
pub struct Pools {
    exprs: FxHashSet<Arc<Expr>>,
    /// By the predicate's identity.
    predicates: Memo<(usize, On), Arc<Expr>>,
    types: Memo<TypeConstraintId, Constraint<Source>>,
    blocks: Memo<BlockConstraintId, Constraint<Source>>,
    pub attributes: Memo<AttrConstraintId, (Slot<Source>, StoredView)>,
    pub properties: Memo<PropConstraintId, (Slot<Source>, StoredView)>,
}

impl Lowerer<'_> {
    /// `expr` as the schema holds it, with all that it names reached.
    pub fn expr(&mut self, mut expr: Expr) -> Arc<Expr> {
        self.resolve(&mut expr);
        self.pools.exprs.get(&expr).cloned().unwrap_or_else(|| {
            let expr = Arc::new(expr);
            self.pools.exprs.insert(expr.clone());
            expr
        })
    }

    fn resolve(&mut self, expr: &mut Expr) {
        let replacement = match expr.kind {
            ExprKind::Is(Test::Def(id)) => {
                self.reach(Item::Data(id));
                let def = &self.model[id];
                // Only C++ knows which text is of a def with no mnemonic.
                def.mnemonic.is_none().then(|| {
                    let carried = Test::MayBeOf(Some(self.model[def.dialect].name.to_string()));
                    Expr::any([expr.clone(), ExprKind::Is(carried).into()])
                })
            }
            ExprKind::Make(id) | ExprKind::Parameter(id, _) => {
                self.reach(Item::Data(id));
                if matches!(expr.kind, ExprKind::Parameter(..)) && self.is_carried(id) {
                    self.skip_check();
                }
                self.model[id].mnemonic.is_none().then(|| ExprKind::Unknown.into())
            }
            ExprKind::Is(Test::Enum(id)) => {
                self.reach(Item::Enum(id));
                None
            }
            ExprKind::Is(Test::Interface(id)) => (!self.knows_implementers(id)).then(|| {
                self.skip_check();
                ExprKind::Unknown.into()
            }),
            ExprKind::Hook(ref hook) => {
                let id = self.check(Need::Helper(hook.clone()));
                self.numbers.helpers.insert(hook.clone(), id);
                if let Some(subclasses) = known::subclasses(hook, self.model) {
                    let names = subclasses.iter().map(|name| Expr::string(name));
                    expr.operands.push(Expr::list(names.collect::<Vec<_>>()));
                }
                (hook.tests_dialect_class && !self.is_promised(id))
                    .then(|| ExprKind::Is(Test::MayBeOf(None)).into())
            }
            ExprKind::Rust(ref predicate) => {
                let id = self.need(Need::Predicate(predicate.clone()));
                self.numbers.predicates.insert(predicate.clone(), id);
                None
            }
            _ => None,
        };
        expr.operands.iter_mut().for_each(|operand| self.resolve(operand));
        if let Some(replacement) = replacement {
            *expr = replacement;
        }
    }

    /// Whether `expr` is sure to give a value: its hooks are promised, and it makes nothing whose syntax is unknown.
    pub fn can_build(&mut self, expr: &Expr) -> bool {
        let blocked = expr.walk().filter(|part| match part.kind {
            ExprKind::Hook(ref hook) => !self.can_count_on(Need::Helper(hook.clone())),
            ExprKind::Make(def) => {
                self.model[def].mnemonic.is_none()
                    || (!part.operands.is_empty() && self.is_carried(def))
            }
            ExprKind::Parameter(def, _) => self.is_carried(def),
            _ => false,
        });
        // Every hook is listed, though the first one missing already decides.
        blocked.count() == 0
    }

    pub fn constraint(&mut self, summary: &str, predicate: Expr) -> Constraint<Source> {
        Constraint { summary: summary.into(), predicate: self.expr(predicate) }
    }

    /// A constraint whose summary and predicate many others may have too, as all that wrap one enum do.
    pub fn shared_constraint(
        &mut self,
        summary: &Arc<str>,
        predicate: &Pred,
        on: On,
    ) -> Constraint<Source> {
        let lower = |this: &mut Self| this.expr(this.cpp.predicate(predicate, on));
        let predicate = match predicate.identity() {
            Some(identity) => self.once(|pools| &mut pools.predicates, (identity, on), lower),
            None => lower(self),
        };
        Constraint { summary: summary.clone(), predicate }
    }

    /// What `lower` gives for `key`. It runs once, and each user inherits what it needed.
    pub fn once<K: Copy + Eq + std::hash::Hash, V: Clone>(
        &mut self,
        memo: fn(&mut Pools) -> &mut Memo<K, V>,
        key: K,
        lower: impl FnOnce(&mut Self) -> V,
    ) -> V {
        let known = memo(&mut self.pools).get(&key).cloned();
        let (value, needs) = known.unwrap_or_else(|| {
            let lowered = self.gathering(lower);
            memo(&mut self.pools).insert(key, lowered.clone());
            lowered
        });
        self.inherit(&needs);
        value
    }

    pub fn type_constraint(&mut self, id: TypeConstraintId) -> Constraint<Source> {
        let ty = &self.model[id];
        self.once(
            |pools| &mut pools.types,
            id,
            |this| this.shared_constraint(&ty.summary, &ty.predicate, On::Type),
        )
    }

    pub fn block_constraint(&mut self, id: BlockConstraintId, on: On) -> Constraint<Source> {
        let part = &self.model[id];
        self.once(
            |pools| &mut pools.blocks,
            id,
            |this| this.shared_constraint(&part.summary, &part.predicate, on),
        )
    }
}
