//! What OpenMP records in the attributes of modules and functions.

use super::{ClauseRequires, ClauseRequiresAttr, DeclareTargetAttr, FlagsAttr};
use crate::attributes::{ArrayAttr, BoolAttr, StringAttr};
use crate::dialects::builtin::ModuleOp;
use crate::{AsOperation, Attribute, Context, Operation, View, interface};

const DECLARE_TARGET: &str = "omp.declare_target";
const FLAGS: &str = "omp.flags";
const HOST_IR_FILE_PATH: &str = "omp.host_ir_filepath";
const IS_GPU: &str = "omp.is_gpu";
const IS_TARGET_DEVICE: &str = "omp.is_target_device";
const REQUIRES: &str = "omp.requires";
const TARGET_TRIPLES: &str = "omp.target_triples";

fn read<V: View<Handle = Attribute>>(cx: &Context, op: Operation, name: &str) -> Option<V> {
    op.attribute(cx, name)?.cast(cx)
}

/// A function or a global that a `declare target` directive can name. `func.func` is one.
pub trait DeclareTargetInterface: AsOperation {
    /// The clauses of the directive that names it, if one does.
    fn declare_target(&self, cx: &Context) -> Option<DeclareTargetAttr> {
        read(cx, self.as_operation(), DECLARE_TARGET)
    }

    /// Says that a directive with these clauses names it.
    fn set_declare_target(&self, cx: &mut Context, clauses: DeclareTargetAttr) {
        self.as_operation().set_attribute(cx, DECLARE_TARGET, clauses);
    }
}

interface!(DeclareTargetInterface in "omp" for Operation {});

#[cfg(feature = "func")]
impl DeclareTargetInterface for crate::dialects::func::FuncOp {}

#[cfg(feature = "llvm")]
impl DeclareTargetInterface for crate::dialects::llvm::LLVMFuncOp {}

#[cfg(feature = "llvm")]
impl DeclareTargetInterface for crate::dialects::llvm::GlobalOp {}

/// A module whose attributes say how it is compiled for offloading. `builtin.module` is one.
pub trait OffloadModuleInterface: AsOperation {
    /// Whether it is compiled for a device, and not for the host.
    fn is_target_device(&self, cx: &Context) -> bool {
        read::<BoolAttr>(cx, self.as_operation(), IS_TARGET_DEVICE).is_some_and(|is| is.value(cx))
    }

    /// Changes [`is_target_device`](Self::is_target_device).
    fn set_is_target_device(&self, cx: &mut Context, value: bool) {
        self.as_operation().set_attribute(cx, IS_TARGET_DEVICE, BoolAttr::new(cx, value));
    }

    /// Whether it is compiled for a GPU.
    fn is_gpu(&self, cx: &Context) -> bool {
        read::<BoolAttr>(cx, self.as_operation(), IS_GPU).is_some_and(|is| is.value(cx))
    }

    /// Changes [`is_gpu`](Self::is_gpu).
    fn set_is_gpu(&self, cx: &mut Context, value: bool) {
        self.as_operation().set_attribute(cx, IS_GPU, BoolAttr::new(cx, value));
    }

    /// The options for the device runtime.
    fn flags(&self, cx: &Context) -> Option<FlagsAttr> {
        read(cx, self.as_operation(), FLAGS)
    }

    /// Changes [`flags`](Self::flags).
    fn set_flags(&self, cx: &mut Context, flags: FlagsAttr) {
        self.as_operation().set_attribute(cx, FLAGS, flags);
    }

    /// In a module for a device, the file that holds the same source compiled for the host.
    fn host_ir_file_path<'c>(&self, cx: &'c Context) -> Option<&'c str> {
        Some(read::<StringAttr>(cx, self.as_operation(), HOST_IR_FILE_PATH)?.value(cx))
    }

    /// Changes [`host_ir_file_path`](Self::host_ir_file_path).
    fn set_host_ir_file_path(&self, cx: &mut Context, path: &str) {
        self.as_operation().set_attribute(cx, HOST_IR_FILE_PATH, StringAttr::new(cx, path));
    }

    /// The clauses of its `requires` directives.
    fn requires(&self, cx: &Context) -> ClauseRequires {
        let clauses = read::<ClauseRequiresAttr>(cx, self.as_operation(), REQUIRES);
        clauses.map_or(ClauseRequires::NONE, |clauses| clauses.value(cx))
    }

    /// Changes [`requires`](Self::requires).
    fn set_requires(&self, cx: &mut Context, clauses: ClauseRequires) {
        self.as_operation().set_attribute(cx, REQUIRES, ClauseRequiresAttr::new(cx, clauses));
    }

    /// The targets that its `target` regions are compiled for.
    fn target_triples<'c>(&self, cx: &'c Context) -> Vec<&'c str> {
        let triples = read::<ArrayAttr>(cx, self.as_operation(), TARGET_TRIPLES);
        let triples = triples.into_iter().flat_map(|triples| triples.values(cx));
        triples.filter_map(|triple| Some(triple.cast::<StringAttr>(cx)?.value(cx))).collect()
    }

    /// Changes [`target_triples`](Self::target_triples).
    fn set_target_triples(&self, cx: &mut Context, triples: &[&str]) {
        let triples: Vec<_> = triples.iter().map(|text| StringAttr::new(cx, text).into()).collect();
        self.as_operation().set_attribute(cx, TARGET_TRIPLES, ArrayAttr::new(cx, &triples));
    }
}

interface!(OffloadModuleInterface in "omp" for Operation {});

impl OffloadModuleInterface for ModuleOp {}
