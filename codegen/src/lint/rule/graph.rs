//! A sketch of IR: ops and values whose types and attributes are known only by what they satisfy.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::kinds::{self, Kinds, Known, Universe};
use crate::ods::cpp::{Expr, ExprKind, Translator};
use crate::ods::*;

/// A constraint, and the kinds that satisfy it.
pub(super) struct Extent {
    predicate: Expr,
    pub summary: String,
    possible: Kinds,
    certain: Kinds,
}

/// The extents of one model's constraints.
pub(super) struct Extents<'a> {
    pub model: &'a Model,
    translator: &'a Translator<'a>,
    types: Universe,
    attributes: Universe,
    known: RefCell<FxHashMap<LeafConstraint, Rc<Extent>>>,
}

impl<'a> Extents<'a> {
    pub fn new(model: &'a Model, translator: &'a Translator<'a>) -> Self {
        let [types, attributes] =
            [DataKind::Type, DataKind::Attribute].map(|of| Universe::new(model, of));
        Self { model, translator, types, attributes, known: RefCell::default() }
    }

    /// `op` is where the constraint is used, and `sort` what it is used on.
    pub fn of(&self, constraint: LeafConstraint, sort: Sort, op: OpId) -> Rc<Extent> {
        let (model, mut known) = (self.model, self.known.borrow_mut());
        let extent = known.entry(constraint).or_insert_with(|| {
            let is_type = matches!(constraint, LeafConstraint::Type(_));
            let universe = if is_type { &self.types } else { &self.attributes };
            let predicate =
                self.translator.scope(model[op].dialect).leaf_predicate(constraint, sort);
            let holds = |kind| kinds::holds(&predicate, &Known::Of(kind, None));
            Rc::new(Extent {
                summary: constraint.summary(model),
                possible: universe.select(|kind| holds(kind) != Some(false)),
                certain: universe.select(|kind| holds(kind) == Some(true)),
                predicate,
            })
        });
        extent.clone()
    }

    /// The constraint that an op declares for one of its members.
    pub fn declared(&self, id: OpId, member: Member) -> Option<Rc<Extent>> {
        let op = &self.model[id];
        let constraint = match member {
            Member::Operand(i) => LeafConstraint::Type(op.operands[i].constraint),
            Member::Result(i) => LeafConstraint::Type(op.results[i].constraint),
            Member::Attribute(i) => LeafConstraint::Attribute(op.attributes[i].constraint),
            Member::Property(i) => LeafConstraint::Property(op.properties[i].constraint),
            Member::Region(_) | Member::Successor(_) => return None,
        };
        Some(self.of(constraint, Sort::Unknown, id))
    }

    /// A type or an attribute, of which no more is known than `known`.
    pub fn entity(&self, of: DataKind, known: Known, is_input: bool) -> Entity {
        let universe = if of == DataKind::Type { &self.types } else { &self.attributes };
        let kinds = universe.select(|kind| !matches!(known, Known::Of(own, _) if !own.is(kind)));
        // The kind of a computed constant may belong to the other universe, if the rule is wrong.
        let kinds = if kinds.is_empty() { universe.select(|_| true) } else { kinds };
        Entity { kinds, known, assumed: Vec::new(), is_input, same_as: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct EntityId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ValueId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NodeId(usize);

/// A type or an attribute.
#[derive(Clone)]
pub(super) struct Entity {
    kinds: Kinds,
    known: Known,
    assumed: Vec<Rc<Extent>>,
    /// It is in the IR before any rule runs, so it can be anything that its constraints allow.
    is_input: bool,
    same_as: Option<EntityId>,
}

#[derive(Clone)]
pub(super) struct Value {
    pub ty: EntityId,
    pub defined_by: Option<Definer>,
    pub replaced_by: Option<ValueId>,
}

#[derive(Clone)]
pub(super) enum Definer {
    Op(NodeId),
    /// What a matcher has accepted, by its code, and what it gave.
    Matched(Option<Text>, Vec<Item>),
}

#[derive(Clone)]
pub(super) struct Node {
    pub op: OpId,
    /// One for each of [`Op::arguments`].
    pub arguments: Vec<Item>,
    pub results: Vec<ValueId>,
}

/// What a variable of a rule holds.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Item {
    /// It also stands for an optional or variadic group of unknown length.
    Value(ValueId),
    List(Vec<Item>),
    Entity(EntityId),
    Op(NodeId),
    Unknown,
}

/// A condition that is known to hold.
#[derive(Clone)]
pub(super) struct Fact {
    pub condition: RecordId,
    pub arguments: Vec<Item>,
    /// It depends only on types and attributes, and so outlives a rewrite.
    pub is_lasting: bool,
}

/// Whether something satisfies a constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    No,
    /// It does for some inputs, and not for others.
    Depends,
    Unknown,
    Yes,
}

#[derive(Clone, Default)]
pub(super) struct Graph {
    entities: Vec<Entity>,
    values: Vec<Value>,
    nodes: Vec<Node>,
    pub facts: Vec<Fact>,
}

impl Graph {
    pub fn add_entity(&mut self, entity: Entity) -> EntityId {
        self.entities.push(entity);
        EntityId(self.entities.len() - 1)
    }

    pub fn add_value(&mut self, ty: EntityId) -> ValueId {
        self.values.push(Value { ty, defined_by: None, replaced_by: None });
        ValueId(self.values.len() - 1)
    }

    pub fn add_node(&mut self, node: Node) -> NodeId {
        let id = NodeId(self.nodes.len());
        for result in &node.results {
            self.values[result.0].defined_by = Some(Definer::Op(id));
        }
        self.nodes.push(node);
        id
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }

    /// The value that has taken the place of `id`, or else itself.
    pub fn current(&self, id: ValueId) -> ValueId {
        std::iter::successors(Some(id), |id| self.values[id.0].replaced_by).last().unwrap_or(id)
    }

    pub fn value(&self, id: ValueId) -> &Value {
        &self.values[self.current(id).0]
    }

    pub fn value_mut(&mut self, id: ValueId) -> &mut Value {
        let id = self.current(id);
        &mut self.values[id.0]
    }

    fn leader(&self, id: EntityId) -> EntityId {
        std::iter::successors(Some(id), |id| self.entities[id.0].same_as).last().unwrap_or(id)
    }

    /// The attribute or type that `item` is, or the types that it has.
    pub fn entities_of(&self, item: &Item) -> Vec<EntityId> {
        match item {
            Item::Value(value) => vec![self.leader(self.value(*value).ty)],
            Item::Entity(entity) => vec![self.leader(*entity)],
            Item::List(items) => items.iter().flat_map(|item| self.entities_of(item)).collect(),
            Item::Op(_) | Item::Unknown => Vec::new(),
        }
    }

    pub fn are_same(&self, a: &Item, b: &Item) -> bool {
        match (a, b) {
            (Item::Value(a), Item::Value(b)) => self.current(*a) == self.current(*b),
            (Item::Entity(a), Item::Entity(b)) => self.leader(*a) == self.leader(*b),
            (Item::List(a), Item::List(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| self.are_same(a, b))
            }
            (Item::Op(a), Item::Op(b)) => a == b,
            _ => false,
        }
    }

    pub fn test(&self, id: EntityId, extent: &Rc<Extent>) -> Verdict {
        let entity = &self.entities[self.leader(id).0];
        let is_assumed = entity.assumed.iter().any(|it| it.predicate == extent.predicate);
        match kinds::holds(&extent.predicate, &entity.known) {
            Some(true) => Verdict::Yes,
            Some(false) => Verdict::No,
            None if is_assumed || entity.kinds.is_within(&extent.certain) => Verdict::Yes,
            None if entity.kinds.and(&extent.possible).is_empty() => Verdict::No,
            None if entity.is_input => Verdict::Depends,
            None => Verdict::Unknown,
        }
    }

    /// Whether some input is certain to satisfy `extent`, besides all else that it must.
    pub fn can_choose(&self, id: EntityId, extent: &Extent) -> bool {
        let entity = &self.entities[self.leader(id).0];
        let certain =
            entity.assumed.iter().fold(extent.certain.clone(), |kinds, it| kinds.and(&it.certain));
        !entity.kinds.and(&certain).is_empty()
    }

    /// From now on the entity satisfies `extent`. If it cannot, this says what it is instead.
    pub fn assume(&mut self, id: EntityId, extent: &Rc<Extent>) -> Result<(), String> {
        let verdict = self.test(id, extent);
        let leader = self.leader(id);
        let entity = &mut self.entities[leader.0];
        if verdict == Verdict::No {
            return Err(entity.describe(&extent.possible));
        }
        entity.kinds = entity.kinds.and(&extent.possible);
        if let (ExprKind::Call("eq"), [subject, other]) =
            (&extent.predicate.kind, &extent.predicate.operands[..])
            && *subject == Expr::THIS
            && let known @ Known::Of(_, Some(_)) = kinds::constant(other)
        {
            let denying =
                entity.assumed.iter().find(|it| kinds::holds(&it.predicate, &known) == Some(false));
            if let Some(denying) = denying {
                return Err(denying.summary.clone());
            }
            entity.known = known;
        }
        if verdict != Verdict::Yes {
            entity.assumed.push(extent.clone());
        }
        Ok(())
    }

    /// What each of two types is, if they cannot be one.
    pub fn difference(&self, a: EntityId, b: EntityId) -> Option<[String; 2]> {
        let [a, b] = [a, b].map(|id| &self.entities[self.leader(id).0]);
        a.kinds.and(&b.kinds).is_empty().then(|| [a.describe(&b.kinds), b.describe(&a.kinds)])
    }

    pub fn unify(&mut self, a: EntityId, b: EntityId) -> Result<(), [String; 2]> {
        if let Some(difference) = self.difference(a, b) {
            return Err(difference);
        }
        let (a, b) = (self.leader(a), self.leader(b));
        if a != b {
            self.entities[b.0].same_as = Some(a);
            let other = self.entities[b.0].clone();
            let entity = &mut self.entities[a.0];
            entity.kinds = entity.kinds.and(&other.kinds);
            entity.is_input |= other.is_input;
            entity.assumed.extend(other.assumed);
            if entity.known == Known::Nothing {
                entity.known = other.known;
            }
        }
        Ok(())
    }
}

impl Entity {
    /// In the words of the constraint that keeps it from being one of `kinds`.
    fn describe(&self, kinds: &Kinds) -> String {
        let denying = self.assumed.iter().rfind(|it| it.possible.and(kinds).is_empty());
        match denying.or(self.assumed.last().filter(|_| self.is_input)) {
            Some(extent) => extent.summary.clone(),
            None => self.known.describe().unwrap_or_else(|| "something else".to_owned()),
        }
    }
}
