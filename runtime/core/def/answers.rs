//! Runs the interface methods that the schema holds as expressions.

use smallvec::SmallVec;

use super::codec::enum_value;
use super::expr::Datum;
use super::native::{Held, Taken};
use super::stored::Enum;
use super::{Linked, Module, rules};
use crate::attributes::StringAttr;
use crate::{Context, Interface, InterfaceRef, Operation};

fn answers(
    cx: &Context,
    op: Operation,
    interface: &str,
) -> Option<&'static opgen_schema::Answers<Linked>> {
    op.def(cx)?.answers.iter().find(|answers| answers.interface == interface)
}

/// Whether `op` is a sound op of the module, with answers for the interface.
pub fn has_answers(cx: &Context, op: Operation, (module, interface): (&Module, &str)) -> bool {
    op.def(cx).is_some_and(|def| std::ptr::eq(def.key.0, module))
        && answers(cx, op, interface).is_some()
        && !cx.is_malformed(op)
}

/// What the op gives for one of the interface's methods.
#[track_caller]
pub fn answer<'c, T: Answer<How>, How>(
    cx: &'c Context,
    op: Operation,
    interface: &str,
    method: usize,
    arguments: &[Datum<'c>],
) -> T {
    let mut subjects = SmallVec::<[_; 4]>::new();
    subjects.push(Datum::Operation(op));
    subjects.extend(arguments.iter().cloned());
    let value =
        answers(cx, op, interface).and_then(|it| it.methods[method].under(cx, &subjects).ok());
    let Some(answer) = value.and_then(|value| T::of(cx, &hold(cx, value))) else {
        panic!("the C++ for a method of `{interface}` has no result on this '{}'", op.name(cx))
    };
    answer
}

/// A string need not be UTF-8, and a method must answer all the same.
fn hold(cx: &Context, datum: Datum<'_>) -> Held {
    match datum {
        Datum::Str(bytes) => {
            Datum::Attribute(*StringAttr::new(cx, &String::from_utf8_lossy(bytes)))
        }
        Datum::List(elements) => Datum::List(elements.into_iter().map(|it| hold(cx, it)).collect()),
        other => rules::hold(cx, other),
    }
}

/// The op as a base of an interface that it has answers for.
pub fn base<I: Interface<Subject = Operation> + ?Sized>(
    cx: &Context,
    op: Operation,
) -> InterfaceRef<I> {
    op.interface(cx).expect("an interface is translated only along with its bases")
}

/// What a method can return. `How` is inferred, and keeps the two blanket implementations apart.
pub trait Answer<How>: Sized {
    fn of(cx: &Context, held: &Held) -> Option<Self>;
}

pub struct AsInRules;
pub struct AsCases;

impl<T: Taken> Answer<AsInRules> for T {
    fn of(cx: &Context, held: &Held) -> Option<Self> {
        T::take(cx, held)
    }
}

impl<E: Enum> Answer<AsCases> for E {
    fn of(cx: &Context, held: &Held) -> Option<Self> {
        E::from_value(match *held {
            Datum::Attribute(attribute) => enum_value(cx, attribute)?,
            _ => u64::take(cx, held)?,
        })
    }
}

impl<T: Answer<AsCases>> Answer<AsCases> for Option<T> {
    fn of(cx: &Context, held: &Held) -> Option<Self> {
        if *held == Datum::Null { Some(None) } else { T::of(cx, held).map(Some) }
    }
}

impl<T: Answer<AsCases>> Answer<AsCases> for Vec<T> {
    fn of(cx: &Context, held: &Held) -> Option<Self> {
        let Datum::List(elements) = held else { return None };
        elements.iter().map(|element| T::of(cx, element)).collect()
    }
}
