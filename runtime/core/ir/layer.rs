//! IR that one thread owns, on top of IR that all threads read.
//!
//! A layer numbers its entries from where those below it end. So a handle means the same in both, and one that the
//! layer lacks takes the path that a stale handle takes, at no cost to the others.

use std::sync::Arc;

use super::Ir;

/// The part of the IR under that of a layer.
pub(super) struct Below<T> {
    ir: Arc<Ir>,
    part: fn(&Ir) -> &T,
}

impl<T> Below<T> {
    pub fn get(&self) -> &T {
        (self.part)(&self.ir)
    }

    pub fn into_whole(self) -> Arc<Ir> {
        self.ir
    }
}

/// Calls `$method` on each part of `$ir`, with an argument that is made from the field's name.
macro_rules! each_part {
    ($ir:ident.$method:ident($argument:ident!)) => {
        each_part!($ir, $method, $argument: ops blocks regions values value_lists block_lists region_lists use_lists
            place_lists slot_lists location_lists listed_blocks symbols)
    };
    ($ir:ident, $method:ident, $argument:ident: $($part:ident)*) => {
        $($ir.$part.$method($argument!($part));)*
    };
}

impl Ir {
    /// An empty layer on `base`.
    pub(super) fn layer_on(base: &Arc<Self>) -> Self {
        let mut layer = Self::default();
        macro_rules! below {
            ($part:ident) => {
                Some(Below { ir: Arc::clone(base), part: |ir| &ir.$part })
            };
        }
        each_part!(layer.rest_on(below!));
        layer
    }

    /// Lets go of what is below, so that it can be changed again.
    pub(super) fn lift(&mut self) {
        macro_rules! nothing {
            ($part:ident) => {
                None
            };
        }
        each_part!(self.rest_on(nothing!));
    }
}

#[cold]
pub(super) fn read_only() -> ! {
    panic!("work on an isolated operation may read the IR around it, but cannot change it")
}
