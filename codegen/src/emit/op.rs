//! An op's view.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, docs, number};
use crate::lower::layout::Item;
use crate::lower::names::Namespace;
use crate::ods::OpId;

impl Emitter<'_> {
    pub fn op(self, id: OpId) -> TokenStream {
        let (op, view) = (&self.model[id], &self.lowered.views.ops[&id]);
        let (name, full_name, index) =
            (self.lowered.layout.name(Item::Op(id)), &op.name, number(view.index));
        let mut methods = Namespace::reserving(&["build", "build_with_types", "clauses"]);
        let accessors = self.accessors(op, view, &mut methods);
        let clauses = self.op_clauses(id, &accessors);
        let builder = self.builders(id, &clauses);
        let (clause_method, clause_items) = (&clauses.method, &clauses.items);
        let (docs, accessors) = (docs::item(&format!("`{full_name}`"), &op.docs), accessors.items);
        let implementations = self.empty_impls(Item::Op(id), &view.interfaces);
        quote! {
            #docs
            pub struct #name { op: rt::Operation }

            rt::op_view!(#name, link::MODULE, #index);

            impl #name {
                /// The op's name in MLIR text.
                pub const NAME: &'static str = #full_name;

                #builder
                #clause_method
                #accessors
            }

            #implementations
            #clause_items
        }
    }
}
