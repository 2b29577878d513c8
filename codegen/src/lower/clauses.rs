//! OpenMP clauses: the fields of each, and how an op holds them.

use opgen_schema::Listed;

use super::Lowerer;
use super::hooks::Need;
use super::layout::Item;
use super::views::{Access, ClauseBinding, ClauseField, Count};
use crate::ods::{Arity, ClauseArgumentKind, ClauseId, Member, Op, OpId, Source};

impl Lowerer<'_> {
    /// The fields of a clause's ClauseOps struct.
    pub fn clause(&mut self, id: ClauseId) -> Vec<ClauseField> {
        if let Some(known) = self.views.clauses.get(&id) {
            return known.clone();
        }
        self.reach(Item::ClauseOps(id));
        let arguments = &self.model[id].arguments;
        // An op that has one of the arguments asks for its hooks itself.
        let (fields, _): (Vec<_>, _) = self.gathering(|this| {
            let fields = arguments.iter().map(|argument| match argument.kind {
                ClauseArgumentKind::Operand { arity } => ClauseField::Operand(arity),
                ClauseArgumentKind::Attribute(id) => ClauseField::Stored(this.attribute(id).1),
                ClauseArgumentKind::Property(id) => ClauseField::Stored(this.property(id).1),
            });
            fields.collect()
        });
        self.views.clauses.insert(id, fields.clone());
        fields
    }

    /// Binds each named clause of the op once, and adds the clauses' checks to its traits.
    pub fn bind_clauses(
        &mut self,
        id: OpId,
        traits: &mut Vec<Listed<Source>>,
    ) -> Vec<ClauseBinding> {
        let (model, op) = (self.model, &self.model[id]);
        let mut bindings: Vec<ClauseBinding> = Vec::new();
        let Some(openmp) = &op.openmp else { return bindings };
        for clause in openmp.clauses.iter().filter_map(|used| model[used.clause].named) {
            if bindings.iter().any(|binding| binding.clause == clause) {
                continue;
            }
            let mut binding = ClauseBinding { clause, members: Vec::new(), is_whole: true };
            for (argument, field) in model[clause].arguments.iter().zip(self.clause(clause)) {
                let found =
                    op.member(&argument.name).and_then(|it| Some((it, self.fit(op, it, &field)?)));
                binding.is_whole &= found.is_some_and(|(_, is_exact)| is_exact);
                let is_free = |member: &Member| {
                    bindings.iter().all(|it| !it.members.contains(&Some(*member)))
                };
                binding.members.push(found.map(|(member, _)| member).filter(is_free));
            }
            let name = &model[clause].name;
            if model[clause].has_verifier && openmp.unchecked.iter().all(|own| **own != **name) {
                traits.extend(self.clause_check(id, &binding));
            }
            bindings.push(binding);
        }
        bindings
    }

    /// `None` if the field cannot hold the member. Otherwise, whether their accessors have one type too.
    fn fit(&mut self, op: &Op, member: Member, field: &ClauseField) -> Option<bool> {
        // A field for a required operand is an option too, so that the struct has a default.
        let held =
            |arity: Arity| if arity == Arity::Single { Count::Optional } else { arity.into() };
        match (member, field) {
            (Member::Operand(i), &ClauseField::Operand(arity)) => {
                let own = op.operands[i].arity;
                (held(own) == held(arity)).then_some(Count::from(own) == Count::from(arity))
            }
            (Member::Attribute(_) | Member::Property(_), ClauseField::Stored(view)) => {
                let own = self.slot_view(op, member);
                (own.repr == view.repr).then_some(
                    (own.access == Access::Optional) == (view.access == Access::Optional),
                )
            }
            _ => None,
        }
    }

    fn clause_check(&mut self, id: OpId, binding: &ClauseBinding) -> Option<Listed<Source>> {
        let (op, clause) = (&self.model[id], binding.clause);
        if !binding.is_whole {
            let (clause, name) = (&self.model[clause].name, &op.name);
            self.skip_check();
            let what = format!(
                "the checks of the `{clause}` clause on `{name}`, which lacks some of its arguments"
            );
            self.omit(op.def.span, what);
            return None;
        }
        if !self.layout.is_extern(Item::ClauseOps(clause)) {
            self.check(Need::VerifyClause(clause));
        }
        Some(Listed::Check(self.need(Need::ClauseCheck(id, clause)), String::new()))
    }
}
