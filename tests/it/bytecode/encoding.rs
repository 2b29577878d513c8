//! A dialect's own encodings, version and upgrade. `arith` stands in for a user's dialect.

use opgen_runtime::attributes::IntegerAttr;
use opgen_runtime::bytecode::{self, Encoding, Reader, WriteOptions, Writer};
use opgen_runtime::dialects::arith::{ArithDialect, ConstantOp};
use opgen_runtime::{Attribute, Context, Operation, OperationState, Result, Type, text};

use super::context;

const SOURCE: &str = "arith.constant {t.flags = #arith.fastmath<fast>} 21 : i32";

/// Version 1 has the bare number of a constant as its properties.
struct First;

impl Encoding for First {
    fn version(&self) -> &[u64] {
        &[1, 0]
    }

    fn write_properties(&self, op: Operation, writer: &mut Writer<'_, '_>) -> bool {
        let cx = writer.cx();
        let value = op.attribute(cx, "value").and_then(|value| value.cast::<IntegerAttr>(cx));
        value.map(|value| writer.signed(value.wrapping_i64(cx))).is_some()
    }
}

/// Version 2 counts in halves, and has a short form of one attribute.
struct Second;

impl Encoding for Second {
    fn version(&self) -> &[u64] {
        &[2, 0]
    }

    fn write_attribute(&self, attribute: Attribute, writer: &mut Writer<'_, '_>) -> bool {
        writer.string("fast");
        attribute.display(writer.cx()).to_string() == "#arith.fastmath<fast>"
    }

    fn read_attribute(&self, reader: &mut Reader<'_>) -> Result<Attribute> {
        let flags = reader.string()?.escape_ascii();
        Attribute::parse(reader.cx(), &format!("#arith.fastmath<{flags}>"))
    }

    fn read_properties(&self, state: &mut OperationState, reader: &mut Reader<'_>) -> Result<bool> {
        let (cx, is_old) = (reader.cx(), reader.dialect_version() == [1, 0]);
        if is_old {
            state.set_attribute(
                cx,
                "value",
                IntegerAttr::new(cx, Type::integer(cx, 32), reader.signed()?),
            );
        }
        Ok(is_old)
    }

    fn upgrade(&self, cx: &mut Context, module: Operation, from: &[u64]) -> Result {
        assert_eq!(from, [1, 0]);
        for op in module.walk(cx).filter(|op| op.is::<ConstantOp>(cx)).collect::<Vec<_>>() {
            let old = op.attribute(cx, "value").unwrap().cast::<IntegerAttr>(cx).unwrap();
            op.set_attribute(
                cx,
                "value",
                IntegerAttr::new(cx, old.ty(cx), old.wrapping_i64(cx) * 2),
            );
        }
        Ok(())
    }
}

fn with(encoding: impl Encoding) -> Context {
    let mut cx = context();
    cx.set_encoding::<ArithDialect>(encoding);
    cx
}

fn transfer(source: &str, mut from: Context, mut to: Context) -> Result<String> {
    let bytes = text::parse_module(&mut from, source)?.to_bytecode(&from, WriteOptions::new())?;
    bytecode::read_module(&mut to, "a", &bytes).map(|module| module.display(&to).to_string())
}

#[test]
fn an_encoding_may_take_some_attributes_and_leave_others() {
    for source in [SOURCE, &SOURCE.replace("<fast>", "<nnan>")] {
        assert!(transfer(source, with(Second), with(Second)).unwrap().contains(source));
    }
}

#[test]
fn an_older_version_is_upgraded() {
    let text = transfer(SOURCE, with(First), with(Second)).unwrap();
    assert!(text.contains("arith.constant {t.flags = #arith.fastmath<fast>} 42 : i32"), "{text}");
}

#[test]
fn a_newer_or_unknown_version_is_refused() {
    let refusal = |to| transfer(SOURCE, with(Second), to).unwrap_err().to_string();
    assert!(
        refusal(with(First))
            .ends_with("version 2.0 of dialect 'arith' is newer than the current version 1.0")
    );
    assert!(
        refusal(context()).ends_with("a version of dialect 'arith', which has no versions here")
    );
}
