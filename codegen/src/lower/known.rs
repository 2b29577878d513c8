//! What opgen knows of the C++ in LLVM's own dialects, so that it takes no hook. A hook that is written still wins.

use crate::ods::CppName;
use crate::ods::cpp::{Hook, HookType};

/// The runtime's function in `def/expr/known.rs` that does what the helper stands for.
pub fn helper(hook: &Hook) -> Option<&'static str> {
    const ABOUT_LLVM: &[&str] = &[
        "is_compatible_floating_point_type",
        "is_compatible_outer_type",
        "is_compatible_vector_type",
        "is_llvm_array_type",
        "is_llvm_function_type",
        "is_llvm_pointer_type",
        "is_llvm_struct_type",
        "is_llvm_token_type",
        "is_llvm_void_type",
    ];
    let is_llvms = hook.cpp.trim_start_matches("isa<").starts_with("LLVM");
    match (&*hook.parameters, hook.result, &*hook.name) {
        ([HookType::Type], HookType::Bool, name) if is_llvms => {
            ABOUT_LLVM.iter().copied().find(|&it| it == name)
        }
        ([HookType::Type], HookType::Integer, "llvm_pointer_type_address_space") => {
            Some("llvm_pointer_type_address_space")
        }
        ([HookType::Type], HookType::Type, "i1_same_shape") => Some("i1_same_shape"),
        _ => None,
    }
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
