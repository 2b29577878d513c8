use opgen_runtime::attributes::IntegerAttr;
use opgen_runtime::dialects::builtin::ModuleOp;
use opgen_runtime::dialects::llvm::{
    CallOp, ConstantOp, ExtractValueOp, GEPIndex, GEPOp, LLVMFuncOp, LLVMFunctionType,
    LLVMPointerType, LLVMStructType, LlvmDialect, LoadOp, ReturnOp, SwitchCase, SwitchOp,
    is_compatible,
};
use opgen_runtime::interfaces::{EffectKind, OpAsmTypeInterface};
use opgen_runtime::text::PrintOptions;
use opgen_runtime::{Builder, Context, InsertionPoint, Location, Result, Type, text};

use super::parse;

fn context() -> Context {
    let mut cx = Context::new();
    cx.register::<LlvmDialect>();
    cx
}

#[test]
fn builders_work_out_types_and_segments() -> Result {
    let mut cx = context();
    let module = ModuleOp::new(&mut cx, Location::UNKNOWN);
    let (i32, ptr) = (Type::integer(&cx, 32), *LLVMPointerType::generic(&cx));
    let (pair, seven) = (*LLVMStructType::literal(&cx, &[ptr, i32]), IntegerAttr::new(&cx, i32, 7));
    let (signature, body) = (LLVMFunctionType::new(&cx, i32, &[ptr], true), module.body(&cx));

    let b = &mut Builder::at(&mut cx, InsertionPoint::End(body));
    let (function, entry) = LLVMFuncOp::build_with_body(b, "f", signature)?;
    let (done, base) = (b.add_block(function.body(b.cx()), &[i32]), entry.argument(b.cx(), 0));
    b.set_insertion_point(InsertionPoint::End(entry));
    let one = ConstantOp::integer(b, i32, 1)?;
    let address = GEPOp::build_indexed(b, pair, base, &[one.into(), 0.into()])?;
    assert!(address.indices(b.cx()).eq([GEPIndex::Value(one), GEPIndex::Constant(0)]));
    let whole = LoadOp::build(b, pair, base)?.res(b.cx());
    let field = ExtractValueOp::build_at(b, whole, &[1])?.res(b.cx());
    let refusal = ExtractValueOp::build_at(b, whole, &[2]).unwrap_err();
    assert_eq!(refusal.message(), "position out of bounds: 2");
    CallOp::build_direct(b, "f", signature, &[base, field])?;
    CallOp::build_indirect(b, base, signature, &[base])?;
    assert!(CallOp::build_indirect(b, base, signature, &[one]).is_err());
    let lanes = Type::parse(b, "vector<4xi64>")?;
    let offsets = opgen_runtime::dialects::llvm::ZeroOp::build(b, lanes)?.res(b);
    let addresses = GEPOp::build_indexed(b, i32, base, &[offsets.into()])?.res(b);
    assert_eq!(addresses.ty(b), Type::parse(b, "vector<4x!llvm.ptr>")?);
    let cases = [SwitchCase { value: seven, destination: done, operands: &[one] }];
    let switch = SwitchOp::build_with_cases(b, field, (done, &[field]), &cases)?;
    assert!(switch.cases(b.cx()).eq(cases));
    b.set_insertion_point(InsertionPoint::End(done));
    ReturnOp::build(b, Some(done.argument(b.cx(), 0)))?;

    module.verify(&cx)?;
    let printed = module.display(&cx).to_string();
    assert!(
        printed.contains("llvm.call @f(%arg0, %3) vararg(!llvm.func<i32 (ptr, ...)>)"),
        "{printed}"
    );
    Ok(())
}

#[test]
fn an_identified_struct_gets_one_body() {
    let cx = &context();
    let (node, i8) = (LLVMStructType::identified(cx, "node"), Type::integer(cx, 8));
    assert!(node.is_opaque(cx));
    node.set_body(cx, &[i8, *node], true).unwrap();
    assert_eq!(LLVMStructType::identified(cx, "node").fields(cx), [i8, *node]);
    assert!(node.is_packed(cx) && is_compatible(cx, *node));
    assert!(node.set_body(cx, &[i8, *node], true).is_ok());
    assert!(node.set_body(cx, &[i8], true).is_err());
    assert!(LLVMStructType::literal(cx, &[i8]).set_body(cx, &[i8], false).is_err());
    assert!(!is_compatible(cx, *LLVMStructType::literal(cx, &[Type::index(cx)])));
}

/// Only a crate that owns a view can implement a trait for it, so this one stands for a dialect's own type.
#[derive(Clone, Copy)]
struct Named(LLVMStructType);

impl From<Named> for Type {
    fn from(named: Named) -> Self {
        *named.0
    }
}

impl opgen_runtime::View for Named {
    type Handle = Type;

    fn cast_from(cx: &Context, ty: Type) -> Option<Self> {
        ty.cast(cx).map(Self)
    }
}

impl OpAsmTypeInterface for Named {
    fn alias(&self, cx: &Context) -> Option<String> {
        Some(self.0.name(cx)?.value(cx).to_owned())
    }
}

#[test]
fn aliases_of_a_dialects_choosing_read_back_even_if_recursive() -> Result {
    let source = r#"llvm.func @f(!llvm.struct<"2d.point1", (struct<"list", (array<0 x struct<"list">>)>)>, !llvm.struct<()>)"#;
    let print = |source: &str, is_aliased: bool| -> Result<String> {
        let mut cx = context();
        if is_aliased {
            cx.attach::<dyn OpAsmTypeInterface, Named>();
        }
        Ok(text::parse_module(&mut cx, source)?.to_text(&cx, PrintOptions::new()))
    };
    let aliased = print(source, true)?;
    assert!(
        aliased.starts_with(r#"!list = !llvm.struct<"list", (array<0 x struct<"list">>)>"#),
        "{aliased}"
    );
    assert!(aliased.contains("llvm.func @f(!_2d_point1_, !llvm.struct<()>)"), "{aliased}");
    assert_eq!(print(&aliased, false)?, print(source, false)?);
    Ok(())
}

#[test]
fn a_division_may_run_early_only_if_it_cannot_trap() {
    let divide = |op: &str, divisor: &str| {
        let source = format!(
            "llvm.func @f(%a: i8) {{ %b = llvm.mlir.constant({divisor}) : i8 \n llvm.{op} %a, %b : i8 \n llvm.return }}"
        );
        let (cx, op) = parse(&source, &format!("llvm.{op}"));
        op.is_speculatable(&cx)
    };
    for op in ["udiv", "urem", "sdiv", "srem"] {
        assert!(divide(op, "3 : i8"), "{op}");
        assert!(!divide(op, "0 : i8") && !divide(op, "256 : i32"), "{op}");
        assert_eq!(divide(op, "-1 : i8"), op.starts_with('u'), "{op}");
    }
}

#[test]
fn effects_tell_what_may_be_removed() {
    use EffectKind::{Read, Write};
    let effects = |name: &str, op: &str| {
        let (cx, op) =
            parse(&format!("llvm.func @f(%p: !llvm.ptr, %d: f64) {{ {op} \n llvm.return }}"), name);
        Some(op.memory_effects(&cx)?.iter().map(|effect| effect.kind).collect::<Vec<_>>())
    };
    assert_eq!(effects("llvm.load", "llvm.load %p : !llvm.ptr -> i8").unwrap(), [Read]);
    assert_eq!(
        effects("llvm.load", "llvm.load volatile %p : !llvm.ptr -> i8").unwrap(),
        [Read, Read, Write]
    );
    let assembly =
        |constraints| format!(r#"llvm.inline_asm "", "{constraints}" %p : (!llvm.ptr) -> ()"#);
    assert_eq!(effects("llvm.inline_asm", &assembly("r")).unwrap(), []);
    assert_eq!(effects("llvm.inline_asm", &assembly("r,~{memory}")).unwrap(), [Read, Write]);
    assert_eq!(effects("llvm.inline_asm", &assembly("=*m")).unwrap(), [Read, Write]);
    let name = "llvm.intr.experimental.constrained.fptrunc";
    assert_eq!(effects(name, &format!("{name} %d upward ignore : f64 to f32")).unwrap(), []);
    assert_eq!(
        effects(name, &format!("{name} %d upward strict : f64 to f32")).unwrap(),
        [Read, Write]
    );
    assert_eq!(effects("llvm.call", "llvm.call %p() : !llvm.ptr, () -> ()"), None);
}

#[cfg(feature = "arith")]
#[test]
fn ariths_enums_convert_by_name() {
    use opgen_runtime::dialects::{arith, llvm};
    for flags in (0..128).filter_map(arith::FastMathFlags::from_bits) {
        let converted = llvm::FastmathFlags::from(flags);
        assert_eq!(llvm::FastmathFlags::from_spelling(&flags.to_string()), Some(converted));
        assert_eq!(arith::FastMathFlags::from(converted), flags);
    }
    for &predicate in arith::CmpIPredicate::ALL {
        assert_eq!(llvm::ICmpPredicate::from(predicate).to_string(), predicate.to_string());
    }
    for &predicate in arith::CmpFPredicate::ALL {
        let spelling = llvm::FCmpPredicate::from(predicate).to_string();
        assert_eq!(spelling.trim_start_matches('_'), predicate.to_string());
    }
}

/// Debug information in which each level names the one below twice, and `user`, which may name `#top`.
fn doubling(user: &str) -> String {
    let level = |n| format!("#t{} = #llvm.di_subroutine_type<types = #t{n}, #t{n}>\n", n + 1);
    let (levels, name) = ((0..60).map(level).collect::<String>(), "n".repeat(2000));
    format!(
        "#t0 = #llvm.di_basic_type<tag = DW_TAG_base_type, name = \"{name}\">\n{levels}#top = #t60\n{user}"
    )
}

#[test]
fn debug_information_may_share_any_amount() -> Result {
    use opgen_runtime::bytecode::{WriteOptions, read_module};

    let source = doubling(r#""t.op"() {a = #top} : () -> ()"#);
    let (mut cx, op) = parse(&source, "t.op");
    let module = op.parent_op(&cx).unwrap();
    let printed = module.display(&cx).to_string();
    assert!(printed.len() < 3 * source.len());
    let bytes = module.to_bytecode(&cx, WriteOptions::new())?;
    assert_eq!(read_module(&mut cx, "", &bytes)?.display(&cx).to_string(), printed);

    let shown = op.attribute(&cx, "a").unwrap().display(&cx).to_string();
    assert!(shown.len() < 65 << 20 && shown.ends_with(", ...>"));
    let local = module.to_text(&cx, PrintOptions::new().local_scope(true));
    assert_eq!(local.trim_end(), printed);
    Ok(())
}

#[test]
fn carried_text_may_hold_what_shares_much() {
    let user = r#""t.op"() {a = #t.x<#top>, b = #t.x< #t60 >, c = #t.x<#t59>} : () -> ()"#;
    let (cx, op) = parse(&doubling(user), "t.op");
    let [a, b, c] = ["a", "b", "c"].map(|name| op.attribute(&cx, name));
    assert!(a == b && a != c);
    let error = op.to_bytecode(&cx, opgen_runtime::bytecode::WriteOptions::new()).unwrap_err();
    assert!(error.message().ends_with("longer than the limit of 64 MiB"), "{error}");
}

#[test]
fn debug_information_may_form_a_long_chain() {
    use opgen_runtime::bytecode::{WriteOptions, read_module};
    use opgen_runtime::{Attribute, Replacer, translate};

    const LINKS: usize = 5000;
    let link = |n| {
        format!(
            "#t{} = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #t{n}>\n",
            n + 1
        )
    };
    let links: String = (0..LINKS).map(link).collect();
    let source = format!(
        r#"#t0 = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "first">
        {links}
        #file = #llvm.di_file<"a.c" in "">
        #unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false,
                                      emissionKind = Full>
        #g = #llvm.di_global_variable<scope = #unit, name = "g", file = #file, line = 1, type = #t{LINKS}, isDefined = true>
        llvm.mlir.global @g() {{dbg_exprs = [#llvm.di_global_variable_expression<var = #g, expr = <>>]}} : i32"#
    );
    let work = move || -> Result {
        let mut cx = context();
        let module = text::parse_module(&mut cx, &source)?;
        let printed = module.display(&cx).to_string();
        assert_eq!(printed.matches("DW_TAG_pointer_type").count(), LINKS);
        assert_eq!(module.to_text(&cx, PrintOptions::new().local_scope(true)).trim_end(), printed);
        let bytes = module.to_bytecode(&cx, WriteOptions::new())?;
        assert_eq!(read_module(&mut cx, "", &bytes)?.display(&cx).to_string(), printed);
        assert_eq!(translate::to_llvm_ir(&cx, module)?.matches("!DIDerivedType").count(), LINKS);

        let (first, last) =
            (Attribute::parse(&cx, "\"first\"")?, Attribute::parse(&cx, "\"last\"")?);
        let global = module.body(&cx).first_op(&cx).unwrap();
        Replacer::of_attributes(|_, it| (it == first).then_some(last)).apply(&mut cx, global)?;
        assert_eq!(module.display(&cx).to_string(), printed.replace("first", "last"));
        Ok(())
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap().unwrap();
}

#[test]
fn a_type_that_is_spelled_again_nests_as_deep_as_before() {
    let deep = format!("!llvm.{}i8{}", "array<1 x ".repeat(200), ">".repeat(200));
    let source = |levels| {
        let again = format!("{}{deep}{}", "[".repeat(levels), "]".repeat(levels));
        format!("module attributes {{t.first = {deep}, t.again = {again}}} {{}}")
    };
    assert!(text::parse_module(&mut context(), &source(20)).is_ok());
    let error = text::parse_module(&mut context(), &source(100)).unwrap_err();
    assert!(error.message().contains("nest deeper than the limit"), "{error}");
}
