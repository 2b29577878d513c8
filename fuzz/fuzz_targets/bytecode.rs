//! MLIR bytecode, with every bundled dialect. What is accepted must read back as it is written.
//!
//! An input that is not bytecode is text to make some from, and then pairs of bytes that say where to damage it and how.
//! So the seeds are text, and a mutation need not keep the lengths of sections right.

#![no_main]

use opgen_fuzz::ir::context;
use opgen_runtime::Result;
use opgen_runtime::bytecode::{self, WriteOptions};
use opgen_runtime::text::{PrintOptions, parse_module_unverified};

fn damaged(input: &[u8]) -> Option<Vec<u8>> {
    let text = input.split(|&byte| byte == 0).next()?;
    let (&version, changes) =
        input.get(text.len() + 1..).and_then(<[u8]>::split_first).unwrap_or((&6, &[]));
    let mut cx = context();
    let module = parse_module_unverified(&mut cx, str::from_utf8(text).ok()?).ok()?;
    let mut bytes =
        module.to_bytecode(&cx, WriteOptions::new().version(u64::from(version % 7))).ok()?;
    let mut at = 0;
    for &[step, byte] in changes.as_chunks().0 {
        at = (at + usize::from(step)) % bytes.len();
        bytes[at] = byte;
    }
    Some(bytes)
}

fn rewrite(bytes: &[u8]) -> Result<(String, Vec<u8>)> {
    let mut cx = context();
    let module = bytecode::read_module(&mut cx, "fuzz", bytes)?;
    let text = module.to_text(&cx, PrintOptions::new().generic(true).debug_info(true));
    Ok((text, module.to_bytecode(&cx, WriteOptions::new())?))
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let bytes = if bytecode::is_bytecode(input) { Some(input.to_vec()) } else { damaged(input) };
    let Some(Ok((text, written))) = bytes.as_deref().map(rewrite) else { return };
    match rewrite(&written) {
        Ok((again, _)) => assert_eq!(text, again, "bytecode reads back as other IR"),
        Err(error) => panic!("bytecode does not read back: {error}\n{text}"),
    }
});
