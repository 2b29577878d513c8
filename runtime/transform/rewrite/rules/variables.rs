//! What a rule has found and made so far, and the code that reads it.

use opgen_core::__private::expr::{Datum, Stop};
use opgen_core::__private::rules::{self as schema, Arity, Effect, Term};
use opgen_core::__private::{Code as Filling, Held, Linked};
use opgen_core::{Context, Value};
use smallvec::SmallVec;

use crate::rewrite::{Decline, Match};

pub(super) type Code = schema::Code<Linked>;
pub(super) type Arguments = SmallVec<[Held; 4]>;

/// It grows as it is filled, since most attempts end at the first operand.
#[derive(Default)]
pub(super) struct Variables(SmallVec<[Held; 16]>);

impl Variables {
    #[inline]
    pub fn set(&mut self, variable: usize, held: Held) {
        if variable < self.0.len() {
            self.0[variable] = held;
        } else {
            (self.0.len()..variable).for_each(|_| self.0.push(Datum::Null));
            self.0.push(held);
        }
    }

    pub fn get(&self, variable: usize) -> &Held {
        self.0.get(variable).unwrap_or(&Datum::Null)
    }

    pub fn term(&self, cx: &Context, term: &Term) -> Match<Held> {
        Ok(match *term {
            Term::Variable(variable) => self.get(variable).clone(),
            Term::List(ref terms) => Datum::List(self.terms(cx, terms)?.into_vec()),
            Term::Result(op, group, arity) if let Datum::Operation(op) = *self.get(op) => {
                group_of(schema::results(cx, op, group), arity)
            }
            Term::Results(op) if let Datum::Operation(op) = *self.get(op) => op.results(cx).into(),
            Term::Element(call, position) => match self.get(call) {
                Datum::List(values) => values.get(position).cloned(),
                Datum::Operation(op) => op.results(cx).get(position).copied().map(Datum::Value),
                _ => None,
            }
            .ok_or("a call gives fewer values than it should")?,
            Term::Result(..) | Term::Results(_) => Datum::Null,
        })
    }

    pub fn terms(&self, cx: &Context, terms: &[Term]) -> Match<Arguments> {
        let mut all = Arguments::new();
        for term in terms {
            all.push(self.term(cx, term)?);
        }
        Ok(all)
    }
}

/// The values of a declared operand or result, as a variable holds them.
#[inline]
pub(super) fn group_of(values: &[Value], arity: Arity) -> Held {
    match arity {
        Arity::One | Arity::Optional => values.first().copied().into(),
        Arity::Variadic | Arity::Nested(_) => values.into(),
    }
}

/// Evaluates the expression of `code`. What is unknown forbids a rewrite.
pub(super) fn evaluate(cx: &Context, code: &Code, arguments: &[Held]) -> Match<Held> {
    match code.expr.under(cx, arguments) {
        Ok(datum) => Ok(schema::hold(cx, datum)),
        Err(Stop::Unknown) => Err(Decline::from("its code needs what is absent or unknown")),
        Err(Stop::Invalid) => Err(Decline::from("its code fails on what it is given")),
    }
}

/// Runs code that only reads.
pub(super) fn ask(cx: &Context, code: &Code, arguments: &[Held]) -> Match<Held> {
    match (&code.effect, evaluate(cx, code, arguments)?) {
        (Effect::Call(hole), Datum::List(arguments))
            if let Some(Filling::RuleTest(test)) = hole.code =>
        {
            test(cx, &arguments)
        }
        (Effect::Give, result) => Ok(result),
        _ => Err("its hook is missing".into()),
    }
}

pub(super) fn is_true(held: &Held) -> bool {
    !matches!(held, Datum::Null | Datum::Int(0))
}
