//! The encodings of the `llvm` dialect.

use opgen_runtime::bytecode;

use super::{assert_survives, read, write};

/// Each attribute that has a binary form, with a different value in each parameter.
pub const DEBUG_INFO: &str = r#"
    #file = #llvm.di_file<"a.c" in "/src">
    #unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, producer = "cc",
                                  isOptimized = true, emissionKind = LineTablesOnly, nameTableKind = Apple>
    #int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
    #pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, name = "p", baseType = #int, sizeInBits = 64,
                                     alignInBits = 8, offsetInBits = 4, dwarfAddressSpace = 0, extraData = #int>
    #expression = #llvm.di_expression<[DW_OP_deref, DW_OP_plus_uconst(300)]>
    #range = #llvm.di_subrange<count = 4 : i64, stride = #expression>
    #array = #llvm.di_composite_type<tag = DW_TAG_array_type, name = "a", file = #file, line = 3, scope = #unit,
                                     baseType = #pointer, flags = Vector, sizeInBits = 256, alignInBits = 16,
                                     rank = #expression, elements = #range, #range>
    #type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #array>
    #space = #llvm.di_namespace<name = "n", scope = #unit, exportSymbols = true>
    #use = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #unit, entity = #space, line = 9>
    #function = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #space, name = "f",
                                    linkageName = "_f", file = #file, line = 5, scopeLine = 6,
                                    subprogramFlags = Definition, type = #type, retainedNodes = #use>
    #block = #llvm.di_lexical_block<scope = #function, file = #file, line = 7, column = 2>
    #part = #llvm.di_lexical_block_file<scope = #block, file = #file, discriminator = 1>
    #global = #llvm.di_global_variable<scope = #unit, name = "g", file = #file, line = 2, type = #int,
                                       isDefined = true, alignInBits = 32>
    "t.a"() {
      a = #llvm.di_local_variable<scope = #part, name = "x", line = 8, arg = 1, alignInBits = 4, flags = Artificial>,
      b = #llvm.di_global_variable_expression<var = #global, expr = #expression>,
      c = #llvm.di_label<scope = #block, name = "again", line = 11>,
      d = #llvm.loop_annotation<unroll = <count = 2 : i32>, mustProgress = true,
                                parallelAccesses = #llvm.access_group<id = distinct[2]<>>>
    } : () -> ()
"#;

#[test]
fn debug_information_survives_and_is_not_text() {
    assert_survives(DEBUG_INFO);
    let bytes = write(DEBUG_INFO, bytecode::VERSION).unwrap();
    assert_eq!(String::from_utf8_lossy(&bytes).matches("#llvm.di_").count(), 1, "the null type");
}

#[test]
fn what_the_binary_form_lacks_is_kept() {
    let source = DEBUG_INFO.replace("Apple>", r#"Apple, splitDebugFilename = "a.dwo">"#);
    assert_survives(&source);
    assert!(read(&write(&source, bytecode::VERSION).unwrap()).unwrap().contains("a.dwo"));
}
