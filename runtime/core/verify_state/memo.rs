//! Remembers which types and attributes have met which constraints, for one run of the verifier.
//!
//! A program has few types, and most constraints on them are long lists of alternatives.

use std::any::Any;
use std::cell::{Cell, RefCell};

use crate::{Attribute, Context, Type};

const ENTRIES: usize = 256;

/// The address of a predicate, and a handle's id with a bit that tells types from attributes.
type Key = (usize, u64);

thread_local! {
    /// Each key has one place, and takes it from whatever was there.
    static MEMO: [Cell<Key>; ENTRIES] = const { [const { Cell::new((0, 0)) }; ENTRIES] };
    /// What hooks remember. Each has a type of its own.
    static CACHES: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

/// Between runs a dialect or an interface may be added, which changes the answers.
pub(super) fn clear() {
    MEMO.with(|memo| memo.iter().for_each(|entry| entry.set((0, 0))));
    CACHES.take();
}

impl Context {
    /// Calls `work` with a `T` that lasts while the verifier runs, during which the IR cannot change. So the hooks of
    /// many ops can share what one has found out. Each thread has its own, and at other times it is a new one.
    pub fn with_verifier_cache<T: Any + Default, R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        if !self.is_verifying() {
            return work(&mut T::default());
        }
        let kept = CACHES.with_borrow_mut(|all| {
            let at = all.iter().position(|cache| cache.is::<T>())?;
            all.swap_remove(at).downcast::<T>().ok()
        });
        let mut cache = kept.unwrap_or_default();
        let result = work(&mut cache);
        CACHES.with_borrow_mut(|all| all.push(cache));
        result
    }
}

/// Whether `ty` meets the predicate at this address, which `test` works out.
#[inline]
pub(crate) fn of_type(
    cx: &Context,
    predicate: usize,
    ty: Type,
    test: impl FnOnce() -> bool,
) -> bool {
    remembered(cx, (predicate, u64::from(ty.id().get()) << 1), test)
}

#[inline]
pub(crate) fn of_attribute(
    cx: &Context,
    predicate: usize,
    attribute: Attribute,
    test: impl FnOnce() -> bool,
) -> bool {
    remembered(cx, (predicate, u64::from(attribute.id().get()) << 1 | 1), test)
}

#[inline]
fn remembered(cx: &Context, key: Key, test: impl FnOnce() -> bool) -> bool {
    // Fibonacci hashing: the top bits of the product depend on all of the key.
    let hash = (key.0 as u64 ^ key.1 << 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let place = (hash >> (64 - ENTRIES.ilog2())) as usize;
    if MEMO.with(|memo| memo[place].get()) == key && cx.is_verifying() {
        return true;
    }
    let holds = test();
    if holds && cx.is_verifying() {
        MEMO.with(|memo| memo[place].set(key));
    }
    holds
}

#[cfg(test)]
mod tests {
    use crate::attributes::UnitAttr;
    use crate::def::expr::tests::expr;
    use crate::types::IndexType;
    use crate::{AsType, Context, Operation, Type, interface, text};

    /// What `ask` answers in the course of a run of the verifier.
    fn verifying(cx: &Context, root: Operation, ask: impl FnOnce() -> bool) -> bool {
        let run = |_: &_| if ask() { Ok(()) } else { Err(root.error(cx, "no")) };
        crate::verify::screened(cx, root, run).is_ok()
    }

    #[test]
    fn an_answer_lasts_for_one_run() {
        trait Marked: AsType {}
        interface!(Marked for Type {});
        impl Marked for IndexType {}
        let unmarked = expr("not(implements:Marked)");

        let mut cx = Context::new();
        let root = text::parse_module_unverified(&mut cx, "").unwrap();
        assert!(verifying(&cx, root, || unmarked.admits_type(&cx, Type::INDEX)));
        cx.attach::<dyn Marked, IndexType>();
        assert!(!unmarked.admits_type(&cx, Type::INDEX));
        assert!(!verifying(&cx, root, || unmarked.admits_type(&cx, Type::INDEX)));
    }

    #[test]
    fn an_answer_is_about_one_type_or_attribute() {
        let (eight, any_type) = (expr("signless:8"), expr("any(is:integer, is:index, is:none)"));

        let mut cx = Context::new();
        let root = text::parse_module_unverified(&mut cx, "").unwrap();
        let types = || (1..2000).map(|width| Type::integer(&cx, width));
        let narrow = || types().filter(|&ty| eight.admits_type(&cx, ty));
        assert!(verifying(&cx, root, || narrow().eq([Type::I8])));

        let unit = *UnitAttr::new(&cx);
        let mut all = [Type::INDEX, Type::NONE].into_iter().chain(types());
        let twin = all.find(|ty| ty.id() == unit.id()).unwrap();
        assert!(verifying(&cx, root, || {
            any_type.admits_type(&cx, twin) && !any_type.admits_attribute(&cx, unit)
        }));
    }
}
