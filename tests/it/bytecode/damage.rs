//! Files that cannot be read.

use opgen_runtime::bytecode;

use super::{SAMPLE, context, handmade, read, show, small, write};

/// One operation with no parts, at the location that is attribute 0.
const ONE_OPERATION: &[u8] = &[2, 0, 128, 0];

fn refusal(bytes: &[u8]) -> String {
    read(bytes).unwrap_err().to_string()
}

#[test]
fn every_cut_is_refused_and_no_changed_byte_panics() {
    let mut cx = context();
    for version in [0, bytecode::VERSION] {
        let whole = write(SAMPLE, version).unwrap();
        for at in 0..whole.len() {
            let error = bytecode::read_module(&mut cx, "a", &whole[..at]).unwrap_err();
            assert!(error.message().starts_with("cannot read bytecode at offset "), "{error}");
            for byte in [0, 0xFF, whole[at] ^ 2, whole[at].wrapping_add(4)] {
                let damaged = [&whole[..at], &[byte], &whole[at + 1..]].concat();
                if let Ok(module) = bytecode::read_module_unverified(&mut cx, "a", &damaged) {
                    _ = module.verify(&cx);
                    show(&cx, module);
                }
            }
        }
    }
}

#[test]
fn a_newer_version_names_its_producer() {
    assert_eq!(
        refusal(&[b"ML\xEFR", &[small(7)][..], b"MLIR99\0"].concat()),
        "a.mlirbc:0:0: error: cannot read bytecode at offset 4: bytecode version 7 is newer than the current version 6; \
         it was produced by 'MLIR99'"
    );
}

#[test]
fn an_attribute_cannot_hold_itself() {
    assert!(read(&handmade(1, &[15], ONE_OPERATION)).is_ok());
    let call_site_in_itself = handmade(1, &[10, 0, 0], ONE_OPERATION);
    assert!(refusal(&call_site_in_itself).contains("types and attributes hold themselves"));
}

#[test]
fn a_count_cannot_exceed_the_file() {
    let many_values = [2, 0, 128 + 16, 0, 2, 1, 128, 255, 255, 255, 255, 255, 255, 255, 255, 0];
    assert!(refusal(&handmade(1, &[15], &many_values)).contains("more bytes, but 1 are left"));
}

#[test]
fn the_encoding_of_an_unknown_dialect_is_refused_by_name() {
    let error = refusal(&handmade(0, &[15], ONE_OPERATION));
    assert!(error.contains("an attribute is in a binary encoding of dialect 't'"), "{error}");
}

#[test]
#[cfg(feature = "arith")]
fn the_properties_of_an_unknown_operation_are_refused_by_name() {
    let mut cx = opgen_runtime::Context::new();
    cx.allow_unregistered_dialects(true);
    let bytes = write("arith.constant 1 : i8", bytecode::VERSION).unwrap();
    let error = bytecode::read_module(&mut cx, "a", &bytes).unwrap_err();
    assert_eq!(error.unknown_name(), Some("arith.constant"));
}
