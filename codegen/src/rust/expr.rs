//! Translated C++ as the runtime's `Expr` tables.

use opgen_tablegen::Diagnostic;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use rustc_hash::FxHashMap;

use crate::ods::cpp::{Expr, ExprKind, Hook, HookType, RustPredicate, Signedness, Test};
use crate::ods::{DataDefId, DataKind, EnumId, InterfaceId, Model};

/// An expression with this many nodes is worth a static of its own, if it is used twice.
const SHARED_SIZE: usize = 5;

/// Where the generator has put what expressions refer to. Paths are written inside `mod exprs`.
pub trait Links {
    /// A reference to the `DataDef`.
    fn data_def(&mut self, id: DataDefId) -> TokenStream;
    /// A reference to the `EnumDef`.
    fn enum_def(&mut self, id: EnumId) -> TokenStream;
    /// The interface's `NAME`, or `None` if it is not known what implements it.
    fn interface(&mut self, id: InterfaceId) -> Option<String>;
    /// The path of a function with the hook's [`signature`], or `None` if the hook is skipped.
    fn hook(&mut self, hook: &Hook) -> Option<TokenStream>;
    /// The imports that a `RustPred` sees.
    fn rust_scope(&mut self) -> TokenStream;
}

/// Gathers the expressions of one generated module, equal ones and equal parts once.
#[derive(Default)]
pub struct Exprs {
    nodes: Vec<Node>,
    ids: FxHashMap<(ExprKind, Vec<usize>), usize>,
    /// The nodes that have a static, in the order of their numbers.
    named: Vec<usize>,
}

struct Node {
    kind: ExprKind,
    operands: Vec<usize>,
    size: usize,
    /// How many times other nodes have it as an operand.
    uses: usize,
    number: Option<usize>,
}

impl Exprs {
    /// The path of a static `Expr`, from the generated module.
    pub fn reference(&mut self, expr: &Expr) -> TokenStream {
        let id = self.intern(expr);
        let name = self.name(id);
        quote!(exprs::#name)
    }

    /// `mod exprs`, and beside it `mod predicates` with a function for each `RustPred`. Fails if one of those does not parse.
    pub fn finish(
        mut self,
        model: &Model,
        links: &mut impl Links,
    ) -> Result<TokenStream, Vec<Diagnostic>> {
        if self.named.is_empty() {
            return Ok(TokenStream::new());
        }
        for id in 0..self.nodes.len() {
            if self.nodes[id].uses > 1 && self.nodes[id].size >= SHARED_SIZE {
                self.name(id);
            }
        }
        let mut emitter = Emitter { nodes: &self.nodes, model, links, predicates: Vec::new() };
        let statics = self.named.iter().enumerate().map(|(number, &id)| {
            let (name, value) = (static_name(number), emitter.spell_out(id));
            quote!(pub static #name: Expr = #value;)
        });
        let statics: TokenStream = statics.collect();
        let (mut functions, mut errors) = (TokenStream::new(), Vec::new());
        for (number, predicate) in emitter.predicates.iter().enumerate() {
            match rust_predicate(number, predicate) {
                Ok(function) => functions.extend(function),
                Err(error) => errors.push(error),
            }
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        let scope = links.rust_scope();
        let functions =
            (!functions.is_empty()).then(|| quote!(mod predicates { #scope #functions }));
        Ok(quote! {
            mod exprs {
                use ::opgen_runtime::__private::expr::prelude::*;
                #statics
            }
            #functions
        })
    }

    fn intern(&mut self, expr: &Expr) -> usize {
        let operands: Vec<_> = expr.operands.iter().map(|operand| self.intern(operand)).collect();
        *self.ids.entry((expr.kind.clone(), operands)).or_insert_with_key(|(kind, operands)| {
            let mut size = 1;
            for &operand in operands {
                self.nodes[operand].uses += 1;
                size += self.nodes[operand].size;
            }
            self.nodes.push(Node {
                kind: kind.clone(),
                operands: operands.clone(),
                size,
                uses: 0,
                number: None,
            });
            self.nodes.len() - 1
        })
    }

    fn name(&mut self, id: usize) -> Ident {
        static_name(*self.nodes[id].number.get_or_insert_with(|| {
            self.named.push(id);
            self.named.len() - 1
        }))
    }
}

fn static_name(number: usize) -> Ident {
    format_ident!("E{number}")
}

struct Emitter<'a, L> {
    nodes: &'a [Node],
    model: &'a Model,
    links: &'a mut L,
    predicates: Vec<&'a RustPredicate>,
}

impl<'a, L: Links> Emitter<'a, L> {
    /// The static that an operand is reached through. Small ones are quicker and clearer in place.
    fn shared(&self, id: usize) -> Option<Ident> {
        self.nodes[id].number.filter(|_| self.nodes[id].size >= SHARED_SIZE).map(static_name)
    }

    fn references(&mut self, ids: &[usize]) -> TokenStream {
        let operands = ids
            .iter()
            .map(|&id| self.shared(id).map_or_else(|| self.spell_out(id), |name| quote!(#name)));
        quote!(#(&#operands),*)
    }

    fn slice(&mut self, ids: &[usize]) -> TokenStream {
        let operands = ids.iter().map(|&id| {
            self.shared(id).map_or_else(|| self.spell_out(id), |name| quote!(Ref(&#name)))
        });
        quote!(&[#(#operands),*])
    }

    fn spell_out(&mut self, id: usize) -> TokenStream {
        let Node { kind, operands, .. } = &self.nodes[id];
        let (variant, head, takes_slice) = match kind {
            ExprKind::Subject(0) => return quote!(This),
            ExprKind::Subject(hidden) => return leaf("Outer", Literal::usize_unsuffixed(*hidden)),
            ExprKind::Null => return quote!(Null),
            ExprKind::Integer(value) => return leaf("Int", Literal::i128_unsuffixed(*value)),
            ExprKind::Float(bits) => {
                return leaf("Float", Literal::f64_unsuffixed(f64::from_bits(*bits)));
            }
            ExprKind::String(value) => return leaf("Str", value),
            ExprKind::Is(test) => return self.test(test),
            ExprKind::List => ("List", quote!(), true),
            ExprKind::All => ("All", quote!(), true),
            ExprKind::Any => ("Any", quote!(), true),
            ExprKind::Not => ("Not", quote!(), false),
            ExprKind::If => ("If", quote!(), false),
            ExprKind::With => ("With", quote!(), false),
            ExprKind::Every => ("Every", quote!(), false),
            ExprKind::Map => ("Map", quote!(), false),
            ExprKind::Call(function) => {
                let function = format_ident!("{function}");
                ("Call", quote!(f::#function,), true)
            }
            ExprKind::Parameter(def, position) => {
                let (def, position) =
                    (self.links.data_def(*def), Literal::usize_unsuffixed(*position));
                ("Param", quote!(#def, #position,), false)
            }
            ExprKind::Make(id) => {
                let def = self.links.data_def(*id);
                (
                    if self.model[*id].kind == DataKind::Type { "MakeType" } else { "MakeAttr" },
                    quote!(#def,),
                    true,
                )
            }
            ExprKind::Hook(hook) => match self.links.hook(hook) {
                Some(path) => ("Call", adapter(&path, &hook.parameters), true),
                None if hook.tests_dialect_class => return quote!(MayBeOf(None)),
                None => return quote!(Unknown),
            },
            ExprKind::Rust(predicate) => {
                let known = self.predicates.iter().position(|known| *known == &**predicate);
                let name = predicate_name(known.unwrap_or(self.predicates.len()));
                self.predicates.extend(known.is_none().then_some(&**predicate));
                ("Call", adapter(&quote!(super::predicates::#name), &[predicate.subject]), true)
            }
        };
        let operands = if takes_slice { self.slice(operands) } else { self.references(operands) };
        leaf(variant, quote!(#head #operands))
    }

    fn test(&mut self, test: &Test) -> TokenStream {
        match test {
            Test::Type(class) | Test::Attribute(class) => {
                let class = format_ident!("{class}");
                leaf(
                    if matches!(test, Test::Type(_)) { "IsType" } else { "IsAttr" },
                    quote!(is::#class),
                )
            }
            Test::Integer(signedness, width) => {
                let variant = match signedness {
                    None => "AnyInteger",
                    Some(Signedness::Signless) => "Signless",
                    Some(Signedness::Signed) => "Signed",
                    Some(Signedness::Unsigned) => "Unsigned",
                };
                leaf(variant, Literal::u32_unsuffixed(*width))
            }
            Test::Def(id) => {
                let (path, def) = (self.links.data_def(*id), &self.model[*id]);
                let dialect = self.model[def.dialect].name.as_str();
                match def.mnemonic {
                    Some(_) => quote!(IsDef(#path)),
                    // Only C++ knows which text is of this def.
                    None => quote!(Any(&[IsDef(#path), MayBeOf(Some(#dialect))])),
                }
            }
            Test::Enum(id) => {
                let path = self.links.enum_def(*id);
                quote!(IsEnum(#path))
            }
            Test::Interface(id) => {
                self.links.interface(*id).map_or(quote!(Unknown), |name| leaf("Implements", name))
            }
            Test::Trait(name) => leaf("HasTrait", name),
        }
    }
}

fn leaf(variant: &str, payload: impl quote::ToTokens) -> TokenStream {
    let variant = format_ident!("{variant}");
    quote!(#variant(#payload))
}

/// A closure that calls `function` with typed arguments, and the comma after it.
fn adapter(function: &TokenStream, parameters: &[HookType]) -> TokenStream {
    let arguments = parameters.iter().enumerate().map(|(position, ty)| {
        let position = Literal::usize_unsuffixed(position);
        match ty {
            HookType::Integers | HookType::Types | HookType::Values => {
                quote!(&take::<Vec<_>>(cx, args, #position)?)
            }
            _ => quote!(take(cx, args, #position)?),
        }
    });
    let args = if parameters.is_empty() { quote!(_) } else { quote!(args) };
    quote!(|cx, #args| give(#function(cx #(, #arguments)*)),)
}

fn predicate_name(number: usize) -> Ident {
    format_ident!("rust_predicate_{number}")
}

fn rust_predicate(number: usize, predicate: &RustPredicate) -> Result<TokenStream, Diagnostic> {
    let body: syn::Expr = syn::parse_str(&predicate.code).map_err(|error| {
        Diagnostic::error(predicate.span, format!("this is not a Rust expression: {error}"))
    })?;
    let (name, (_, subject)) =
        (predicate_name(number), parameter(predicate.subject, &quote!(::opgen_runtime::)));
    Ok(quote! {
        pub fn #name(cx: &::opgen_runtime::Context, this: #subject) -> bool {
            // The expression need not use both.
            let _ = (cx, this);
            #body
        }
    })
}

/// The name and the type of a hook's parameter. `runtime` goes before the runtime's types.
fn parameter(ty: HookType, runtime: &TokenStream) -> (&'static str, TokenStream) {
    match ty {
        HookType::Bool => ("flag", quote!(bool)),
        HookType::Integer => ("number", quote!(i64)),
        HookType::Integers => ("numbers", quote!(&[i64])),
        HookType::String => ("text", quote!(&str)),
        HookType::Type => ("ty", quote!(#runtime Type)),
        HookType::Types => ("types", quote!(&[#runtime Type])),
        HookType::Attribute => ("attribute", quote!(#runtime Attribute)),
        HookType::Value => ("value", quote!(#runtime Value)),
        HookType::Values => ("values", quote!(&[#runtime Value])),
        HookType::Operation => ("op", quote!(#runtime Operation)),
        HookType::Region => ("region", quote!(#runtime Region)),
        HookType::Block => ("block", quote!(#runtime Block)),
    }
}

/// What follows a hook's name: `(cx: &Context, ty: Type) -> bool`. `runtime` goes before the runtime's
/// types: `::opgen_runtime::`, or nothing.
pub fn signature(hook: &Hook, runtime: &TokenStream, std: &super::Std) -> TokenStream {
    let super::Std { option, vec, .. } = std;
    let parameters = hook.parameters.iter().enumerate().map(|(position, &ty)| {
        let (name, rust) = parameter(ty, runtime);
        let name =
            match hook.parameters[..position].iter().filter(|&&earlier| earlier == ty).count() {
                0 => format_ident!("{name}"),
                earlier => format_ident!("{name}{}", earlier + 1),
            };
        quote!(#name: #rust)
    });
    let result = match (hook.result, parameter(hook.result, runtime).1) {
        (HookType::Type | HookType::Attribute, rust) => quote!(#option<#rust>),
        (HookType::Types, _) => quote!(#option<#vec<#runtime Type>>),
        (_, rust) => rust,
    };
    quote!((cx: &#runtime Context #(, #parameters)*) -> #result)
}

#[cfg(test)]
mod tests {
    use super::*;

    struct NoLinks;

    impl Links for NoLinks {
        fn data_def(&mut self, _: DataDefId) -> TokenStream {
            unreachable!()
        }

        fn enum_def(&mut self, _: EnumId) -> TokenStream {
            unreachable!()
        }

        fn interface(&mut self, _: InterfaceId) -> Option<String> {
            None
        }

        fn hook(&mut self, _: &Hook) -> Option<TokenStream> {
            None
        }

        fn rust_scope(&mut self) -> TokenStream {
            TokenStream::new()
        }
    }

    #[test]
    fn large_equal_parts_are_emitted_once() {
        let node = |kind, operands: &[Expr]| Expr { kind, operands: operands.to_vec() };
        let integer = |width| Expr::from(ExprKind::Is(Test::Integer(None, width)));
        let large = node(ExprKind::Any, &[1, 8, 16, 32].map(integer));
        let unchecked = ExprKind::Is(Test::Interface(InterfaceId(0))).into();
        let first = node(ExprKind::All, &[large.clone(), integer(1), unchecked]);

        let mut exprs = Exprs::default();
        let reference = exprs.reference(&first).to_string();
        exprs.reference(&node(ExprKind::Not, &[large]));
        assert_eq!(exprs.reference(&first).to_string(), reference);

        let emitted =
            exprs.finish(&Model::default(), &mut NoLinks).unwrap().to_string().replace(' ', "");
        let values: Vec<_> = emitted.split(['=', ';']).skip(2).step_by(2).collect();
        let large = "Any(&[AnyInteger(1),AnyInteger(8),AnyInteger(16),AnyInteger(32)])";
        assert_eq!(values, ["All(&[Ref(&E2),AnyInteger(1),Unknown])", "Not(&E2)", large]);
    }
}
