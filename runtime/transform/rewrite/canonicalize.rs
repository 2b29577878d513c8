//! Where `--canonicalize` finds its patterns.

use std::sync::OnceLock;

use opgen_core::{AsOperation, Context, Operation, interface};

use super::{PatternEntry, Patterns, rules};

/// The patterns that bring an op into its simplest form. No pipeline may need them in order to be correct.
pub trait Canonicalize: AsOperation + sealed::Dispatch {
    /// Adds the patterns. They are tried on this kind of op alone.
    fn canonicalizations(patterns: &mut Patterns)
    where
        Self: Sized;
}

interface!(Canonicalize for Operation {});

mod sealed {
    /// Reaches the function that has no `self` from an interface object.
    pub trait Dispatch {
        fn add_to(&self, patterns: &mut super::Patterns);
    }

    impl<T: super::Canonicalize> Dispatch for T {
        fn add_to(&self, patterns: &mut super::Patterns) {
            T::canonicalizations(patterns);
        }
    }
}

type Source = Box<dyn Fn(&Context, &mut Patterns) + Send + Sync>;

#[derive(Default)]
struct Registered {
    sources: Vec<Source>,
    patterns: OnceLock<Patterns>,
}

/// Makes what `source` adds part of [`Patterns::canonicalizations`], for patterns that belong to no one op's
/// [`Canonicalize`]. It is called when they are first needed.
pub fn add_canonicalizations(
    cx: &mut Context,
    source: impl Fn(&Context, &mut Patterns) + Send + Sync + 'static,
) {
    let registered = cx.extension_mut::<Registered>();
    registered.sources.push(Box::new(source));
    registered.patterns.take();
}

pub(super) fn patterns_for(cx: &Context, op: Operation) -> Vec<PatternEntry> {
    let registered = cx.extension::<Registered>();
    let shared = registered.patterns.get_or_init(|| {
        let mut patterns = Patterns::new();
        registered.sources.iter().for_each(|source| source(cx, &mut patterns));
        patterns
    });
    let mut found = rules::canonicalizations(cx, op).for_op(cx, op);
    found.extend(shared.for_op(cx, op));
    if let Some(hook) = op.interface::<dyn Canonicalize>(cx) {
        let mut own = Patterns::new();
        hook.add_to(&mut own);
        found.extend(own.for_op(cx, op));
    }
    found
}
