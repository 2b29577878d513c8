//! Seeded damage to the bytecode of every valid part under `tests/ir/`.
//!
//! `OPGEN_MUTANTS=N` makes N mutants of each file in place of a few, and `OPGEN_SEED=N` makes others.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use opgen_runtime::Context;
use opgen_runtime::bytecode::{self, WriteOptions};
use opgen_runtime::text::PrintOptions;

use super::files::for_each_part;
use super::{context, show, small};

/// Most changes keep the length, since any other is found out at once.
fn mutant(rng: &mut Rng, whole: &[u8]) -> Vec<u8> {
    let mut bytes = whole.to_vec();
    for _ in 0..[1, 1, 1, 2, 4][rng.usize(..5)] {
        let [at, other] = [(); 2].map(|()| rng.usize(4..whole.len()));
        let end = whole.len().min(at + rng.usize(2..10));
        match rng.u8(..10) {
            0..3 => bytes[at] = bytes[at].wrapping_add_signed(2 * rng.i8(-3..4)),
            3..5 => bytes[at] = small(rng.u8(..32)),
            5 => bytes[at] ^= 1 << rng.u8(..8),
            6 => bytes[at] = whole[other],
            7 => bytes[at..end].rotate_left((end - at) / 2),
            8 => bytes[at..end].reverse(),
            // A number of many bytes, all of them set.
            _ => {
                bytes[at..end].fill(0xFF);
                bytes[at] = 0xFF_u8.unbounded_shl((end - at - 1) as u32);
            }
        }
    }
    bytes
}

/// One that has to carry the encodings of all dialects.
fn without_dialects() -> Context {
    let mut cx = Context::new();
    cx.allow_unregistered_dialects(true);
    cx
}

/// Whether `bytes` are accepted. They must then print, and read back as they are written.
fn is_accepted(cx: &mut Context, bytes: &[u8], version: u64) -> bool {
    let module = match bytecode::read_module_carrying(cx, "a", bytes) {
        Ok(module) => *module,
        Err(error) => {
            assert!(error.to_string().contains("error: "));
            return false;
        }
    };
    module.to_text(cx, PrintOptions::new().assume_verified(true));
    if let Ok(written) = module.to_bytecode(cx, WriteOptions::new().version(version)) {
        let again = *bytecode::read_module_carrying(cx, "b", &written).unwrap();
        assert_eq!(again.walk(cx).count(), module.walk(cx).count(), "{}", show(cx, module));
        again.erase(cx);
    }
    module.erase(cx);
    true
}

#[test]
fn no_mutant_panics_and_what_is_accepted_can_be_written() {
    let setting = |name, default| std::env::var(name).map_or(default, |it| it.parse().unwrap());
    let (count, mut rng) = (setting("OPGEN_MUTANTS", 6), Rng::with_seed(setting("OPGEN_SEED", 1)));
    let (mut accepted, mut refused, mut panics) = (0, 0, 0);
    for_each_part(|_, cx, module, version| {
        let whole = module.to_bytecode(cx, WriteOptions::new().version(version)).unwrap();
        let mut contexts = [context(), without_dialects()];
        for round in 0..count {
            let (cx, bytes) =
                (&mut contexts[usize::from(round % 3 == 0)], mutant(&mut rng, &whole));
            match catch_unwind(AssertUnwindSafe(|| is_accepted(cx, &bytes, version))) {
                Ok(true) => accepted += 1,
                Ok(false) => refused += 1,
                Err(_) => {
                    let path = format!("{}/mutant-{panics}.mlirbc", env!("CARGO_TARGET_TMPDIR"));
                    std::fs::write(&path, bytes).unwrap();
                    eprintln!("that was {path}");
                    (contexts, panics) = ([context(), without_dialects()], panics + 1);
                }
            }
        }
    });
    eprintln!("{accepted} mutants were accepted, and {refused} refused");
    assert_eq!(panics, 0);
    assert!(accepted > 0 && refused > 0);
}
