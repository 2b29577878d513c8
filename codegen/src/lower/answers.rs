//! The interfaces that an op implements with no hook, because the C++ of every method is in the `.td` file.

use std::collections::BTreeMap;

use opgen_schema::Answers;

use super::Lowerer;
use super::hooks::Need;
use super::interfaces::short_name;
use super::layout::Item;
use super::views::{Method, MethodType};
use crate::ods::cpp::{Expr, ExprKind, Test};
use crate::ods::{Arity, InterfaceId, Member, Op, OpId, Source, Text, TraitKind, ValueGroup};

/// What is known of a value before it is computed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Presence {
    TheOp,
    Present,
    MayBeNull,
}

impl Lowerer<'_> {
    /// Translates what it can of the op's interfaces, and notes them in the views.
    pub fn answers(&mut self, op: OpId) -> Vec<Answers<Source>> {
        let traits = &self.model[op].traits;
        let listed = traits.iter().filter_map(|listed| match listed.kind {
            TraitKind::Interface { interface, .. } => Some(interface),
            _ => None,
        });
        let listed: Vec<_> = listed.collect();
        let mut translated: BTreeMap<_, _> =
            listed.iter().filter_map(|&id| Some((id, self.translate_methods(op, id)?))).collect();

        // An `impl` on the op's view needs its supertraits there too, so a base goes the way of what derives from it.
        // Only C++ methods can be handed on to whatever implements a base.
        loop {
            let count = translated.len();
            for &id in &listed {
                let bases = self.views.supertraits(id);
                let can_hand_on = |base: &InterfaceId| {
                    let methods = &self.views.interfaces[base].methods;
                    translated.contains_key(base)
                        && methods.iter().all(|(_, method)| matches!(method, Method::Cpp { .. }))
                };
                if !(translated.contains_key(&id) && bases.iter().all(can_hand_on)) {
                    translated.retain(|known, _| *known != id && !bases.contains(known));
                }
            }
            if translated.len() == count {
                break;
            }
        }
        // The rest have an empty `impl` on the op's view.
        translated.retain(|&id, _| {
            self.views.supertraits(id).into_iter().chain([id]).any(|it| self.takes_impl(it, traits))
        });

        let mut all = Vec::new();
        for (id, methods) in translated {
            self.views.translated.entry(id).or_default().insert(op);
            let methods = methods.into_iter().map(|method| self.expr(method)).collect();
            all.push(Answers { interface: short_name(&self.model[id].cpp_name), methods });
        }
        all
    }

    /// One expression for each C++ method of the interface's trait.
    fn translate_methods(&mut self, op: OpId, id: InterfaceId) -> Option<Vec<Expr>> {
        let (model, methods) = (self.model, self.interface(id)?.methods.clone());
        if !self.is_generated(id) || self.is_wanted(&Need::Implement(id, Item::Op(op))) {
            return None;
        }
        let mut answers = Vec::new();
        for (index, lowered) in methods {
            let method = &model[id].methods[index];
            let Method::Cpp { parameters, result, .. } = lowered else {
                method.rust.as_ref()?.default_body.as_ref()?;
                // Declaring the methods is how an op asks to override one.
                if super::interfaces::declarations(&model[op].traits, id).next().is_some() {
                    return None;
                }
                continue;
            };
            let passed: Vec<_> = parameters.iter().map(|(_, ty)| ty.is_passed()).collect();
            let result = result.filter(|result| !result.holds_result())?;
            let answer = self.cpp.answer(op, (id, method), &passed)?;
            let mut subjects = vec![Presence::TheOp];
            subjects.resize(1 + passed.len(), Presence::Present);
            let fits = matches!(result, MethodType::Optional(_))
                || self.presence(&model[op], &answer, &mut subjects) != Presence::MayBeNull;
            if !fits || !self.is_always_known(&answer) {
                return None;
            }
            answers.push(answer);
        }
        Some(answers)
    }

    /// A method has no way to say *unknown*, as it must of what is carried as text. Another dialect's def may be, and
    /// naming it could ask for its hooks.
    fn is_always_known(&mut self, expr: &Expr) -> bool {
        expr.walk().all(|part| match part.kind {
            ExprKind::Is(Test::Def(id)) | ExprKind::Make(id) | ExprKind::Parameter(id, _) => {
                self.model[id].dialect == self.target && !self.is_carried(id)
            }
            ExprKind::Is(Test::Enum(id)) => !self.layout.is_extern(Item::Enum(id)),
            ExprKind::Is(Test::Interface(_)) | ExprKind::Unknown => false,
            _ => true,
        })
    }

    /// Whether `expr`, or an element of it, may be null on a valid op. C++ handles can be, and Rust's cannot.
    fn presence(&mut self, op: &Op, expr: &Expr, subjects: &mut Vec<Presence>) -> Presence {
        use Presence::{MayBeNull, Present, TheOp};
        let sure = |is_sure| if is_sure { Present } else { MayBeNull };
        let mut of = |this: &mut Self, part| this.presence(op, part, subjects);
        match (&expr.kind, &*expr.operands) {
            (&ExprKind::Subject(hidden), _) => subjects[subjects.len() - 1 - hidden],
            (ExprKind::With | ExprKind::Map, [subject, body]) => {
                let subject = of(self, subject);
                subjects.push(subject);
                let body = self.presence(op, body, subjects);
                subjects.pop();
                if expr.kind == ExprKind::Map { body.max(subject) } else { body }
            }
            (ExprKind::If, [test, then, otherwise]) => {
                let is_guarded = test == then || *test == then.clone().equals(Expr::NULL).negate();
                let then = if is_guarded { Present } else { of(self, then) };
                then.max(of(self, otherwise))
            }
            (ExprKind::Call(group @ ("operand" | "result")), [_, index]) => {
                let groups = if *group == "operand" { &op.operands } else { &op.results };
                let is_single = |group: &ValueGroup| group.arity == Arity::Single;
                sure(index.as_integer().is_some_and(|index| is_single(&groups[index as usize])))
            }
            (ExprKind::Call("attribute"), [owner, name]) => {
                let is_it = |(_, own): &(_, &Text)| *name == Expr::string(own);
                let slot =
                    op.members().find(is_it).map(|(member, _)| member).filter(|member| {
                        matches!(member, Member::Attribute(_) | Member::Property(_))
                    });
                let is_own = of(self, owner) == TheOp;
                sure(is_own && slot.is_some_and(|slot| self.slot_view(op, slot).is_required()))
            }
            (&ExprKind::Parameter(def, position), [owner]) => {
                let is_optional = self.model[def].parameters[position].is_optional();
                sure(!is_optional).max(of(self, owner))
            }
            (ExprKind::Null, _)
            | (
                ExprKind::Call(
                    "defining_op" | "parent_op" | "memory_space" | "encoding" | "only_element"
                    | "broadcast",
                ),
                _,
            ) => MayBeNull,
            (ExprKind::Call("eq"), _) => Present,
            (ExprKind::Call(_) | ExprKind::List, parts) => {
                parts.iter().map(|part| of(self, part)).fold(Present, Ord::max)
            }
            _ => Present,
        }
    }
}
