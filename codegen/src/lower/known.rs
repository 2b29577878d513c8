//! What opgen knows of the C++ in LLVM's own dialects, so that it takes no hook. A hook that is written still wins.

use crate::ods::cpp::{Hook, HookType};
use crate::ods::{CppName, DataDef, DataKind, Interface, Model, Subject};

/// The runtime's function in `def/expr/known.rs` that does what the helper stands for.
pub fn helper(hook: &Hook, dialect: &str) -> Option<&'static str> {
    const ABOUT_LLVM: &[&str] = &[
        "is_compatible_floating_point_type",
        "is_compatible_outer_type",
        "is_compatible_type",
        "is_compatible_vector_type",
        "is_llvm_array_type",
        "is_llvm_function_type",
        "is_llvm_pointer_type",
        "is_llvm_struct_type",
        "is_llvm_token_type",
        "is_llvm_void_type",
        "is_scalable_vector_type",
    ];
    let is_llvms = hook.cpp.trim_start_matches("isa<").starts_with("LLVM");
    let makes_pointer = hook.cpp.ends_with("LLVMPointerType::get");
    match (&*hook.parameters, hook.result, &*hook.name) {
        ([HookType::Type], HookType::Bool, name) if is_llvms => {
            ABOUT_LLVM.iter().copied().find(|&it| it == name)
        }
        ([HookType::Type], HookType::Integer, "llvm_pointer_type_address_space") => {
            Some("llvm_pointer_type_address_space")
        }
        ([HookType::Type], HookType::Type, "i1_same_shape") => Some("i1_same_shape"),
        ([HookType::Type], HookType::Type, "unary_op_result_type") if dialect == "spirv" => {
            Some("i1_same_shape")
        }
        ([], HookType::Type, _) if makes_pointer => Some("llvm_pointer"),
        ([HookType::Integer], HookType::Type, _) if makes_pointer => Some("llvm_pointer_in"),
        ([HookType::Type], HookType::Bool, _) if hook.cpp == "fir::isa_complex" => {
            Some("is_float_complex")
        }
        _ => None,
    }
}

/// If the helper is `isa<Base>`, the types that derive from that class, named as in text.
pub fn subclasses(hook: &Hook, model: &Model) -> Option<Vec<String>> {
    let base = hook.cpp.strip_prefix("isa<")?.strip_suffix('>')?;
    let is_derived = |def: &&DataDef| def.kind == DataKind::Type && def.cpp_base.matches(base);
    let all = model.data_defs.iter().filter(is_derived);
    let base = &all.clone().next()?.cpp_base;
    // MLIR's own classes have subclasses that no record shows.
    if hook.parameters != [HookType::Type] || matches!(&*base.namespace, "mlir" | "llvm") {
        return None;
    }
    let name = |def: &DataDef| {
        let mnemonic = def.mnemonic.as_ref().filter(|_| def.cpp_base == *base)?;
        Some(format!("{}.{mnemonic}", model[def.dialect].name))
    };
    all.map(name).collect()
}

/// The runtime's check that does what the interface's C++ verifier does.
pub fn verifier(interface: &Interface) -> Option<&'static str> {
    let is_of_tiles = interface.cpp_verifier.as_ref()?.contains("verifyArmSMETileOpInterface(");
    (is_of_tiles && interface.subject == Subject::Op && interface.rust_verifier.is_none())
        .then_some("verify_tile_id")
}

/// Whether a native trait of one of LLVM's dialects only marks an op.
pub fn is_marker(name: &CppName) -> bool {
    let dialect = name.namespace.trim_start_matches("mlir::OpTrait").trim_start_matches("::");
    matches!(
        (dialect, &*name.class),
        ("spirv", "SignedOp" | "UnsignedOp" | "UsableInSpecConstantOp")
            | ("tosa", "TosaElementwiseOperator" | "TosaShapeOperator")
            | ("", "NVVMRequiresSM" | "NVVMRequiresSMa")
    )
}

/// Whether the C++ verifier of an interface only repeats the constraints on the attributes that come with it.
pub fn repeats_constraints(interface: &CppName) -> bool {
    interface.namespace == "mlir::LLVM"
        && matches!(&*interface.class, "AccessGroupOpInterface" | "AliasAnalysisOpInterface")
}
