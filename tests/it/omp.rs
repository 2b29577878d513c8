//! The ClauseOps and the interfaces of the `omp` dialect.

use opgen_runtime::dialects::omp::*;
use opgen_runtime::{Builder, Context, InsertionPoint, Operation, Type, View, text};

fn parse(source: &str) -> (Context, Operation) {
    let mut cx = Context::new();
    cx.register::<OmpDialect>();
    cx.allow_unregistered_dialects(true);
    let module = text::parse_module(&mut cx, source).unwrap();
    (cx, *module)
}

fn first<V: View<Handle = Operation>>(cx: &Context, root: Operation) -> V {
    root.walk(cx).find_map(|op| op.cast(cx)).unwrap()
}

const LOOPS: &str = r#"
    omp.private {type = private} @fresh : i32
    omp.declare_reduction @add : i32 init {
    ^bb0(%a: i32):
      omp.yield(%a : i32)
    } combiner {
    ^bb0(%a: i32, %b: i32):
      omp.yield(%a : i32)
    }
    %n, %x, %y = "demo.values"() : () -> (i32, memref<i32>, memref<i32>)
    omp.taskloop untied grainsize(strict, %n : i32)
        private(@fresh %x -> %p : memref<i32>) reduction(byref @add %y -> %r : memref<i32>) {
      omp.simd {
        omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
          omp.yield
        }
      } {omp.composite}
    } {omp.composite}
"#;

#[test]
fn an_op_built_from_the_clauses_of_another_has_the_same_arguments() {
    let (mut cx, module) = parse(LOOPS);
    let original: TaskloopOp = first(&cx, module);
    let clauses = original.clauses(&cx);
    assert_eq!(clauses.reduction.reduction_byref, [true]);
    assert_eq!(clauses.grainsize.grainsize_mod, Some(ClauseGrainsizeType::Strict));

    let copy = TaskloopOp::build(&mut Builder::new(&mut cx), clauses).unwrap();
    copy.set_composite(&mut cx, true);
    assert_eq!(copy.operands(&cx), original.operands(&cx));
    assert!(copy.attributes(&cx).eq(original.attributes(&cx)));
}

#[test]
fn a_built_op_is_checked_by_its_clauses() {
    let (mut cx, module) = parse(LOOPS);
    let taskloop: TaskloopOp = first(&cx, module);
    let mut clauses = ParallelOperands::default();
    clauses.allocate.allocate_vars = taskloop.private_vars(&cx).to_vec();
    ParallelOp::build(&mut Builder::at(&mut cx, InsertionPoint::After(*taskloop)), clauses)
        .unwrap();
    let error = module.verify(&cx).unwrap_err();
    assert_eq!(error.message(), "expected equal sizes for allocate and allocator variables");
}

#[test]
fn each_region_clause_finds_its_arguments() {
    let (cx, module) = parse(LOOPS);
    let taskloop: TaskloopOp = first(&cx, module);
    let op = taskloop.interface::<dyn BlockArgOpenMPOpInterface>(&cx).unwrap();
    let arguments = taskloop.region(&cx).arguments(&cx);
    assert_eq!(op.clause_arguments(&cx, RegionClause::InReduction), []);
    assert_eq!(op.clause_arguments(&cx, RegionClause::Private), &arguments[..1]);
    assert_eq!(op.clause_arguments(&cx, RegionClause::Reduction), &arguments[1..]);
    assert_eq!(op.bound_variables(&cx), taskloop.operands(&cx)[1..]);
}

#[test]
fn only_a_target_region_has_arguments_for_its_map_entries() {
    let (cx, module) = parse(
        r#"
        omp.private {type = private} @p : i32
        %x = "demo.value"() : () -> memref<i32>
        %m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(to) capture(ByRef) -> memref<i32>
        omp.target_data map_entries(%m : memref<i32>) {
          omp.target map_entries(%m -> %a : memref<i32>)
              private(@p %x -> %b, @p %x -> %c [map_idx=0] : memref<i32>, memref<i32>) {
            omp.terminator
          }
          omp.terminator
        }"#,
    );
    let (data, target): (TargetDataOp, TargetOp) = (first(&cx, module), first(&cx, module));
    let entry = first::<MapInfoOp>(&cx, module).omp_ptr(&cx);
    assert_eq!(data.clause_variables(&cx, RegionClause::Map), []);
    assert_eq!(target.clause_variables(&cx, RegionClause::Map), [entry]);
    assert_eq!(data.map_index(&cx, entry), Some(0));
    assert_eq!([0, 1, 2].map(|i| target.private_map_entry(&cx, i)), [None, Some(entry), None]);
}

#[test]
fn wrappers_and_their_nest_find_each_other() {
    let (cx, module) = parse(LOOPS);
    let (taskloop, simd): (TaskloopOp, SimdOp) = (first(&cx, module), first(&cx, module));
    let nest = taskloop.wrapped_loop(&cx).unwrap();
    assert_eq!(nest.wrappers(&cx).collect::<Vec<_>>(), [*simd, *taskloop]);
    assert_eq!(taskloop.nested_wrapper(&cx).unwrap().as_operation(), *simd);
    assert!(simd.nested_wrapper(&cx).is_none());
    assert_eq!(taskloop.alloca_block(&cx), nest.region(&cx).entry_block(&cx));
}

#[test]
fn a_privatizer_reads_the_original_only_if_a_region_uses_it() {
    let reads = |yielded: &str| {
        let (cx, module) = parse(&format!(
            "omp.private {{type = private}} @p : i32 init {{
             ^bb0(%original: i32, %copy: i32):
               omp.yield({yielded} : i32)
             }}"
        ));
        first::<PrivateClauseOp>(&cx, module).reads_original(&cx)
    };
    assert_eq!([reads("%original"), reads("%copy")], [true, false]);
}

#[test]
fn a_ranked_memref_is_pointer_like() {
    let (cx, _) = parse("");
    let pointee = |text| {
        let pointer = Type::parse(&cx, text).unwrap().interface::<dyn PointerLikeType>(&cx);
        pointer.map(|pointer| pointer.element_type(&cx))
    };
    assert_eq!(pointee("memref<4xf32>"), Some(Some(Type::f32(&cx))));
    assert_eq!(pointee("memref<*xf32>"), None);
}

#[test]
fn a_module_keeps_its_offloading_options_under_mlirs_names() {
    let (mut cx, module) = parse("");
    let options = module.interface::<dyn OffloadModuleInterface>(&cx).unwrap();
    assert!(!options.is_gpu(&cx) && options.requires(&cx).is_empty());

    options.set_is_gpu(&mut cx, true);
    options.set_is_target_device(&mut cx, true);
    options.set_host_ir_file_path(&mut cx, "host.bc");
    options.set_requires(&mut cx, ClauseRequires::UNIFIED_ADDRESS);
    options.set_target_triples(&mut cx, &["amdgcn-amd-amdhsa"]);
    assert!(options.is_gpu(&cx) && options.is_target_device(&cx));
    assert_eq!(options.host_ir_file_path(&cx), Some("host.bc"));
    assert_eq!(options.requires(&cx), ClauseRequires::UNIFIED_ADDRESS);
    assert_eq!(options.target_triples(&cx), ["amdgcn-amd-amdhsa"]);
    assert_eq!(
        module.display(&cx).to_string(),
        "module attributes {omp.host_ir_filepath = \"host.bc\", omp.is_gpu = true, \
         omp.is_target_device = true, omp.requires = #omp<clause_requires unified_address>, \
         omp.target_triples = [\"amdgcn-amd-amdhsa\"]} {\n}"
    );
}

#[cfg(feature = "func")]
#[test]
fn a_function_can_be_declared_for_a_target() {
    let (mut cx, _) = parse("");
    cx.register::<opgen_runtime::dialects::func::FuncDialect>();
    let source = "func.func private @f() attributes {
        omp.declare_target = #omp.declaretarget<device_type = (nohost)>
    }";
    let function = text::parse_module(&mut cx, source).unwrap().lookup_symbol(&cx, "f").unwrap();
    let declared = function.interface::<dyn DeclareTargetInterface>(&cx).unwrap();
    let device = declared.declare_target(&cx).unwrap().device_type(&cx).unwrap();
    assert_eq!(device.value(&cx), DeclareTargetDeviceType::Nohost);
}
