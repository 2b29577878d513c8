//! Interfaces.

use super::*;

#[derive(Clone, Debug)]
pub struct Interface {
    pub def: Def,
    pub subject: Subject,
    pub cpp_name: CppName,
    pub description: String,
    /// The direct bases.
    pub bases: Vec<InterfaceId>,
    pub methods: Vec<Method>,
    /// The C++ `verify` body.
    pub cpp_verifier: Option<Text>,
    /// `verifyWithRegions`: the verifier runs after the op's regions have been verified.
    pub verifies_with_regions: bool,
    /// The body given by `RustVerifier`.
    pub rust_verifier: Option<Text>,
    /// The path given by `RustInterface`, where the trait is written by hand.
    pub rust_path: Option<Text>,
}

/// What implements an interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Op,
    Attribute,
    Type,
    Dialect,
}

#[derive(Clone, Debug)]
pub struct Method {
    pub name: Text,
    pub description: String,
    pub is_static: bool,
    /// C++, as are the types of the arguments.
    pub return_type: Text,
    pub arguments: Vec<MethodArgument>,
    /// The C++ that all implementers share.
    pub body: Option<Text>,
    /// The C++ for an implementer that has no such method.
    pub default_body: Option<Text>,
    /// Present on a `RustMethod`, whose C++ fields mean nothing.
    pub rust: Option<RustMethod>,
}

#[derive(Clone, Debug)]
pub struct MethodArgument {
    /// Empty if it has none.
    pub name: Text,
    pub cpp_type: Text,
}

#[derive(Clone, Debug)]
pub struct RustMethod {
    pub signature: Text,
    pub default_body: Option<Text>,
}
