//! The entry points of libomp, and the constants that they take.

use super::Lowering;
use crate::ll::{self, Type, Value};

// The flags of an `ident_t`.
const FROM_COMPILER: u32 = 0x02;
const HAS_ATOMIC_REDUCTION: u32 = 0x10;

// The kinds of schedule.
const STATIC_CHUNKED: u32 = 33;
const STATIC: u32 = 34;

// What `__kmpc_reduce` can ask of a thread. Otherwise another thread has taken over its copies.
const COMBINE: u32 = 1;
const COMBINE_ATOMICALLY: u32 = 2;

/// Whether the threads wait for each other at the end of a construct.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Wait,
    Nowait,
}

/// The iterations that fall to one thread: `size` from `start` on, and again every `stride`.
pub struct Share {
    pub start: Value,
    pub size: Value,
    pub stride: Value,
}

/// The blocks that a thread may go to from `__kmpc_reduce`.
pub struct Reduce {
    /// The thread has the variables to itself, until it calls `end_reduce`.
    pub exclusive: ll::Label,
    /// Other threads combine at the same time.
    pub atomic: Option<ll::Label>,
    pub done: ll::Label,
}

impl Lowering<'_> {
    /// Describes the place of a call.
    fn ident(&mut self, flags: u32) -> Value {
        const PLACE: &str = ";unknown;unknown;0;0;;";
        let (flags, place) = (flags | FROM_COMPILER, self.module.string(PLACE));
        let fields = [ll::i32(0), ll::i32(flags), ll::i32(0), ll::i32(PLACE.len()), place];
        let ty = Type::Struct(ll::types_of(&fields).into());
        self.module.global("ident", format_args!("private constant {ty} {{{}}}", ll::list(fields)))
    }

    /// Calls an entry point whose first arguments are an ident and the thread's number.
    fn kmpc(&mut self, result: Type, name: &str, flags: u32, rest: &[Value]) -> Value {
        let ident = self.ident(flags);
        let thread =
            self.call_external(ll::I32, "__kmpc_global_thread_num", std::slice::from_ref(&ident));
        self.call_external(result, name, &[&[ident, thread], rest].concat())
    }

    pub(super) fn barrier(&mut self) {
        self.kmpc(Type::Void, "__kmpc_barrier", 0, &[]);
    }

    /// Asks that the next team have `count` threads.
    pub(super) fn push_num_threads(&mut self, count: Value) {
        self.kmpc(Type::Void, "__kmpc_push_num_threads", 0, &[count]);
    }

    /// Runs `body(_, _, argument)` on a new team, which is this thread alone if `condition` is 0.
    pub(super) fn fork(&mut self, condition: Value, body: Value, argument: Value) {
        let arguments = [self.ident(0), ll::i32(1), body, condition, argument];
        self.call_external(Type::Void, "__kmpc_fork_call_if", &arguments);
    }

    /// Asks for this thread's share of the iterations `0..count`. It may reach past their end.
    pub(super) fn begin_static(&mut self, count: &Value, chunk: Option<Value>) -> Share {
        let last = self.f.binary("sub", count, &ll::i64(1));
        let [is_last, low, high, stride] =
            [ll::i32(0), ll::i64(0), last, ll::i64(1)].map(|value| self.f.spill(&value));
        let kind = ll::i32(if chunk.is_some() { STATIC_CHUNKED } else { STATIC });
        let (step, chunk) = (ll::i64(1), chunk.unwrap_or_else(|| ll::i64(1)));
        let arguments = [kind, is_last, low.clone(), high.clone(), stride.clone(), step, chunk];
        self.kmpc(Type::Void, "__kmpc_for_static_init_8", 0, &arguments);

        let [start, last, stride] = [low, high, stride].map(|slot| self.f.load(ll::I64, &slot));
        let span = self.f.binary("sub", &last, &start);
        Share { size: self.f.binary("add", &span, &ll::i64(1)), start, stride }
    }

    pub(super) fn end_static(&mut self) {
        self.kmpc(Type::Void, "__kmpc_for_static_fini", 0, &[]);
    }

    /// Offers the addresses of this thread's `copies`, and branches on the answer. libomp may first
    /// call `merge` with two threads' lists of them, to combine the second into the first.
    pub(super) fn begin_reduce(
        &mut self,
        copies: &[Value],
        merge: Value,
        has_atomic: bool,
        ending: Ending,
    ) -> Reduce {
        let name = match ending {
            Ending::Wait => "__kmpc_reduce",
            Ending::Nowait => "__kmpc_reduce_nowait",
        };
        let list = self.f.pack(copies);
        let (count, bytes) = (ll::i32(copies.len()), ll::i64(8 * copies.len()));
        let arguments = [count, bytes, self.f.spill(&list), merge, self.reduction_lock()];
        let flags = if has_atomic { HAS_ATOMIC_REDUCTION } else { 0 };
        let answer = self.kmpc(ll::I32, name, flags, &arguments);

        let done = self.f.block(&[]);
        let mut test = |wanted| {
            let is_wanted = self.f.compare("icmp eq", &answer, &ll::i32(wanted));
            let [yes, no] = self.f.branch(&is_wanted, None);
            self.f.enter(no);
            yes
        };
        let (exclusive, atomic) = (test(COMBINE), has_atomic.then(|| test(COMBINE_ATOMICALLY)));
        self.f.jump(done, Vec::new());
        Reduce { exclusive, atomic, done }
    }

    /// With [`Ending::Wait`], no thread gets past `begin_reduce` and this until all have combined.
    pub(super) fn end_reduce(&mut self, ending: Ending) {
        let name = match ending {
            Ending::Wait => "__kmpc_end_reduce",
            Ending::Nowait => "__kmpc_end_reduce_nowait",
        };
        let lock = self.reduction_lock();
        self.kmpc(Type::Void, name, 0, &[lock]);
    }

    /// All reductions share a lock, since two that do not wait may combine into one variable. The
    /// linker merges it with that of every other module, be it from here, Clang or Flang.
    fn reduction_lock(&mut self) -> Value {
        let definition = "common global [8 x i32] zeroinitializer, align 8";
        self.module.named_global(".gomp_critical_user_.reduction.var", definition)
    }
}
