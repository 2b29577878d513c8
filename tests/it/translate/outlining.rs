use opgen_runtime::dialects::llvm::{LLVMFunctionType, LLVMPointerType, LLVMVoidType, Linkage};
use opgen_runtime::translate::{TranslateOp, Translator};
use opgen_runtime::{AsOperation, Context, Operation, Result, View, dialects};

use super::{context, pipe, translate};

/// `scf.execute_region`, translated as another dialect might translate a task: as a function of its own.
#[derive(Clone, Copy)]
struct Outlined(dialects::scf::ExecuteRegionOp);

impl From<Outlined> for Operation {
    fn from(op: Outlined) -> Self {
        *op.0
    }
}

impl View for Outlined {
    type Handle = Operation;

    fn cast_from(cx: &Context, op: Operation) -> Option<Self> {
        op.cast(cx).map(Self)
    }
}

impl TranslateOp for Outlined {
    fn translate(&self, t: &mut Translator<'_>) -> Result {
        let (cx, op) = (t.cx(), self.as_operation());
        let (region, result) = (op.regions(cx)[0], op.result(cx, 0));
        let mut captured = region.captured_values(cx);
        captured.retain(|&value| value.constant(cx).is_none());
        let params: Vec<_> = captured.iter().map(|value| value.ty(cx)).collect();
        let signature = LLVMFunctionType::new(cx, result.ty(cx), &params, false);
        let task = t.define_function("task", signature, |t, params| {
            captured.iter().zip(params).for_each(|(&outer, &param)| t.bind(outer, param));
            let greeting = t.bytes(b"task\0");
            let greeting = t.define_global("greeting", Linkage::Private, true, greeting);
            let puts = LLVMFunctionType::new(
                cx,
                *LLVMVoidType::new(cx),
                &[*LLVMPointerType::generic(cx)],
                false,
            );
            let callee = t.declare_function("puts", puts);
            t.call(callee, puts, &[greeting]);
            let results = t.region(region, &[])?;
            t.ret(results.first().copied());
            Ok(())
        })?;
        let arguments = t.values(&captured)?;
        let value = t.call(task, signature, &arguments);
        t.bind(result, value);
        Ok(())
    }
}

/// `main` gives 0 if the tasks compute `|2 - 7| + 7`.
fn program() -> String {
    let mut cx = context();
    cx.attach::<dyn TranslateOp, Outlined>();
    let source = r#"
            llvm.func @main(%argc: i32) -> i32 {
              %seven = llvm.mlir.constant(7 : i32) : i32
              %two = llvm.add %argc, %argc : i32
              %sum = scf.execute_region -> i32 {
                %difference = llvm.sub %two, %seven : i32
                %magnitude = scf.execute_region -> i32 {
                  %is_less = llvm.icmp "slt" %two, %seven : i32
                  llvm.cond_br %is_less, ^flip, ^keep
                ^flip:
                  %flipped = llvm.sub %seven, %two : i32
                  scf.yield %flipped : i32
                ^keep:
                  scf.yield %difference : i32
                }
                %total = llvm.add %magnitude, %seven : i32
                scf.yield %total : i32
              }
              %twelve = llvm.mlir.constant(12 : i32) : i32
              %status = llvm.sub %sum, %twelve : i32
              llvm.return %status : i32
            }"#;
    translate(cx, source).unwrap()
}

#[test]
fn another_dialect_outlines_regions_and_declares_what_it_needs() {
    let ir = program();
    for (text, count) in [
        ("define internal i32 @task", 2),
        ("declare void @puts", 1),
        ("@greeting =", 1),
        ("phi i32", 1),
    ] {
        assert_eq!(ir.matches(text).count(), count, "{text}\n{ir}");
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_outlined_program_runs() {
    assert_eq!(pipe("lli-22", &[], &program()), "task\ntask\n");
}

const WITH_DEBUG_INFO: &str = r#"
    #file = #llvm.di_file<"a.c" in "/">
    #unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file,
                                  isOptimized = false, emissionKind = Full>
    #f = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "f", file = #file,
                             subprogramFlags = Definition, type = #llvm.di_subroutine_type<>>
    #x = #llvm.di_local_variable<scope = #f, name = "x", arg = 1>
    llvm.func @unwinder(...) -> i32
    llvm.func @f(%x: i32) attributes {personality = @unwinder, target_features = #llvm.target_features<["+avx2"]>,
                                      passthrough = ["noreturn", "sanitize_thread"]} {
      llvm.intr.dbg.value #x = %x : i32 loc("a.c":1:1)
      %r = scf.execute_region -> i32 {
        llvm.intr.dbg.value #x = %x : i32 loc("a.c":3:1)
        %0 = llvm.add %x, %x : i32 loc("a.c":4:7)
        scf.yield %0 : i32
      } loc("a.c":2:1)
      llvm.unreachable
    } loc(fused<#f>["a.c":1:1])"#;

fn with_debug_info() -> String {
    let mut cx = context();
    cx.attach::<dyn TranslateOp, Outlined>();
    translate(cx, WITH_DEBUG_INFO).unwrap()
}

#[test]
fn an_outlined_function_is_compiled_like_the_one_that_it_was_in() {
    let ir = with_debug_info();
    let head = r#"@task(i32 %v0) "target-features"="+avx2" sanitize_thread personality ptr @unwinder !dbg"#;
    assert!(ir.contains(head), "{ir}");
    let place = ir.lines().find(|line| line.contains("line: 4, column: 7"));
    assert!(place.is_some_and(|place| place.contains("inlinedAt")), "{ir}");
}

#[test]
#[ignore = "needs LLVM 22"]
fn llvm_keeps_the_debug_info_of_an_outlined_function() {
    assert_eq!(pipe("opt-22", &["-S"], &with_debug_info()).matches("#dbg_value").count(), 2);
}
