//! Every op in `tests/ir/`, of whichever dialect, keeps a note and a location of its own through both forms.

use std::path::Path;

use opgen_runtime::attributes::IntegerAttr;
use opgen_runtime::text::{PrintOptions, parse_module, parse_module_unverified};
use opgen_runtime::{Attribute, Context, Identifier, Location, Operation, Type, dialects};

use crate::files::files_under;

const NOTE: &str = "demo.note";

fn annotations(cx: &Context, module: Operation) -> Vec<(&str, Location, Option<Attribute>)> {
    module.walk(cx).map(|op| (op.name(cx), op.location(cx), op.attribute(cx, NOTE))).collect()
}

/// The name of the first op that comes back from the text with something missing.
fn first_loss(cx: &mut Context, module: Operation, generic: bool) -> Option<String> {
    let options = PrintOptions::new().generic(generic).debug_info(true).assume_verified(true);
    let text = module.to_text(cx, options);
    let read = match parse_module_unverified(cx, &text) {
        Ok(read) => read,
        Err(error) => return Some(format!("{error}\n{text}")),
    };
    let (before, after) = (annotations(cx, module), annotations(cx, read));
    let lost = before.iter().enumerate().find(|&(index, one)| after.get(index) != Some(one));
    lost.map(|(_, (name, ..))| name.to_string())
}

#[test]
fn every_sample_op_keeps_its_attributes_and_its_location() {
    let mut cx = Context::new();
    cx.allow_unregistered_dialects(true);
    dialects::register_all(&mut cx);
    let (mut count, mut losses) = (0, Vec::new());
    for path in files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/ir")) {
        let text = std::fs::read_to_string(&path).unwrap();
        for part in text.split("// -----").filter(|part| !part.contains("expected-")) {
            let Ok(module) = parse_module(&mut cx, part) else { continue };
            for op in Vec::from_iter(module.walk(&cx)) {
                count += 1;
                let file = Identifier::new(&cx, "own");
                let location = Location::file_line_col(&cx, file, count, 1);
                let note = IntegerAttr::new(&cx, Type::index(&cx), count);
                op.set_location(&mut cx, location);
                op.set_attribute(&mut cx, NOTE, note);
            }
            for generic in [false, true] {
                let loss = first_loss(&mut cx, *module, generic);
                losses.extend(loss.map(|loss| format!("{}: {loss}", path.display())));
            }
        }
    }
    assert!(count > 0 && losses.is_empty(), "{}", losses.join("\n"));
}
