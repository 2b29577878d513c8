//! The binary encodings of a dialect that is not registered. `arith` is the one that the program in the middle lacks.

use opgen_runtime::attributes::{ArrayAttr, OpaqueAttr};
use opgen_runtime::bytecode::{self, Encoding, Reader, WriteOptions, Writer};
use opgen_runtime::dialects::arith::ArithDialect;
use opgen_runtime::{Attribute, Context, Operation, Result, SymbolUses, text};

use super::{context, show};

const SOURCE: &str = r#"
    "t.first"() {note = "dropped"} : () -> ()
    module @named {}
    %0 = arith.constant {t.flags = #arith.fastmath<nnan>, t.id = distinct[0]<>} dense_resource<w> : tensor<1xi8>
    %1 = arith.addi %0, %0 overflow<nsw> {t.id = distinct[0]<>} : tensor<1xi8>
    {-# dialect_resources: {builtin: {w: "0x0100000007"}} #-}
"#;

/// It has a version, and names a string by its number.
struct Numbered;

impl Encoding for Numbered {
    fn version(&self) -> &[u64] {
        &[3, 1]
    }

    fn write_attribute(&self, attribute: Attribute, writer: &mut Writer<'_, '_>) -> bool {
        writer.string(attribute.display(writer.cx()).to_string());
        true
    }

    fn read_attribute(&self, reader: &mut Reader<'_>) -> Result<Attribute> {
        assert_eq!(reader.dialect_version(), [3, 1]);
        Attribute::parse(reader.cx(), str::from_utf8(reader.string()?).unwrap())
    }
}

fn knowing() -> Context {
    let mut cx = context();
    cx.set_encoding::<ArithDialect>(Numbered);
    cx
}

fn file() -> Vec<u8> {
    let mut cx = knowing();
    text::parse_module(&mut cx, SOURCE).unwrap().to_bytecode(&cx, WriteOptions::new()).unwrap()
}

fn carried() -> (Context, Operation) {
    let mut cx = Context::new();
    cx.allow_unregistered_dialects(true);
    let module = *bytecode::read_module_carrying(&mut cx, "a", &file()).unwrap();
    (cx, module)
}

/// A fresh numbering of the result would differ from the first at once.
fn edit(cx: &mut Context, module: Operation) {
    let first = module.walk(cx).nth(1).unwrap();
    first.erase(cx);
    let last = module.walk(cx).last().unwrap();
    last.set_attribute(cx, "t.new", Attribute::parse(cx, r#"["new", 1.5]"#).unwrap());
}

#[test]
fn they_survive_changes_around_them() {
    let (mut cx, module) = carried();
    edit(&mut cx, module);
    let written = module.to_bytecode(&cx, WriteOptions::new()).unwrap();

    let [(mut direct, expected), (through, found)] = [file(), written].map(|bytes| {
        let mut cx = knowing();
        let module = *bytecode::read_module(&mut cx, "a", &bytes).unwrap();
        (cx, module)
    });
    edit(&mut direct, expected);
    assert_eq!(show(&through, found), show(&direct, expected));
}

#[test]
fn they_may_use_any_symbol() {
    let (cx, module) = carried();
    let uses = SymbolUses::of(&cx, module);
    let named = module.lookup_symbol(&cx, "named").unwrap();
    assert!(uses.to(named).any(|used| !used.is_certain));
}

#[test]
fn they_are_refused_wherever_their_numbers_would_be_wrong() {
    let (mut cx, module) = carried();
    let refusal = |cx: &Context, op: Operation, version| {
        op.to_bytecode(cx, WriteOptions::new().version(version)).unwrap_err().to_string()
    };
    assert!(refusal(&cx, module, 5).ends_with("from bytecode version 6 to version 5"));
    let copy = module.deep_clone(&mut cx);
    assert!(refusal(&cx, copy, 6).contains("where it cannot be carried"));

    let flags = module.walk(&cx).find_map(|op| op.attribute(&cx, "t.flags")).unwrap();
    let in_binary = ArrayAttr::new(&cx, &[flags]);
    module.set_attribute(&mut cx, "t.moved", in_binary);
    assert!(module.to_bytecode(&cx, WriteOptions::new()).is_ok());
    let in_text = OpaqueAttr::new(&cx, "t", &format!("box<{}>", flags.display(&cx)), None);
    module.set_attribute(&mut cx, "t.moved", in_text);
    assert!(refusal(&cx, module, 6).contains("where it cannot be carried"));
}

#[test]
fn they_need_unregistered_dialects_to_be_allowed() {
    let error = bytecode::read_module_carrying(&mut Context::new(), "a", &file()).unwrap_err();
    assert!(error.message().contains("a version of dialect 'arith'"), "{error}");
}
