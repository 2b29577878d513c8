//! The module `passes`: a struct for each pass, which lacks only its `run`.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::{Emitter, docs};
use crate::lower::layout::Item;
use crate::lower::pass::{Anchor, ChoiceView, Dependent, OptionView, PassView};
use crate::ods::PassOption;
use crate::ods::cpp::{OptionType, OptionValue};
use crate::ods::words::one_line;

impl Emitter<'_> {
    pub fn passes_module(self) -> Option<TokenStream> {
        let (this, lowered) = (self.child(), &self.lowered.passes);
        let (passes, choices) =
            (lowered.passes.iter().map(|it| this.pass(it)), lowered.choices.iter().map(choice));
        let names = lowered.passes.iter().map(|pass| &pass.name);
        let docs =
            docs::line("The passes that the `.td` file declares. Each needs an `impl Pass`.");
        let register = docs::line(
            "Adds the flag of each pass that has its `impl Pass`, as `Tool::with_passes` asks.",
        );
        (!lowered.passes.is_empty()).then(|| {
            quote! {
                #docs
                pub mod passes {
                    use super::rt;

                    #register
                    pub fn register(registry: &mut rt::pass::Registry) {
                        // A pass that is written is found on its own type, and only one that is not needs the trait.
                        #[allow(unused_imports)]
                        use rt::NoPass as _;
                        #(<rt::FoundPass<#names>>::add_to(registry);)*
                    }

                    #(#passes)*
                    #(#choices)*
                }
            }
        })
    }

    fn pass(self, view: &PassView) -> TokenStream {
        let (pass, name) = (&self.model.passes[view.pass], &view.name);
        let (flag, class, summary) =
            (&*pass.argument, &pass.def.name, one_line(&pass.docs.summary));
        let docs = docs::item(&format!("`--{flag}`"), &pass.docs);
        let describe = |name: &str, text: &str| {
            docs::item(
                &format!("`{name}`"),
                &crate::ods::Docs { summary: text.into(), ..Default::default() },
            )
        };

        let (mut fields, mut defaults, mut options, mut statistics) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (option, view) in pass.options.iter().zip(&view.options) {
            let (field, (ty, default)) = (&view.name, self.option_field(option, view));
            let (argument, help) = (&*option.argument, one_line(&option.description));
            let docs = describe(argument, &option.description);
            fields.push(quote!(#docs pub #field: #ty));
            defaults.push(quote!(#field: #default));
            options.push(quote!(rt::pass::PassOption::new(#argument, #help, &mut self.#field)));
        }
        for (statistic, field) in pass.statistics.iter().zip(&view.statistics) {
            let (label, help) = (&*statistic.label, one_line(&statistic.description));
            let docs = describe(label, &statistic.description);
            fields.push(quote!(#docs pub #field: rt::pass::Statistic));
            defaults.push(quote!(#field: Default::default()));
            statistics.push(quote!((#label, #help, &self.#field)));
        }
        let anchor = match &view.anchor {
            Anchor::Any => quote!(Any),
            Anchor::Op(name) => quote!(Op(#name)),
            Anchor::Interface(name) => quote!(Interface(#name)),
        };
        let options = (!options.is_empty()).then(|| {
            quote! {
                fn options(&mut self) -> Vec<rt::pass::PassOption<'_>> {
                    vec![#(#options),*]
                }
            }
        });
        let statistics = (!statistics.is_empty()).then(|| {
            quote! {
                fn statistics(&self) -> Vec<(&'static str, &'static str, &rt::pass::Statistic)> {
                    vec![#(#statistics),*]
                }
            }
        });
        let dialects = view.dialects.iter().map(|dialect| match *dialect {
            Dependent::Included(id) => {
                let dialect = self.path(Item::Dialect(id));
                quote!(cx.register::<#dialect>())
            }
            Dependent::Bundled(name) => quote!(rt::register_bundled(cx, #name)),
        });
        let dialects = (!view.dialects.is_empty()).then(|| {
            quote! {
                fn register_dialects(&self, cx: &mut rt::Context) {
                    #(#dialects;)*
                }
            }
        });
        quote! {
            #docs
            #[derive(Debug)]
            pub struct #name { #(#fields),* }

            #[allow(clippy::derivable_impls)]
            impl Default for #name {
                fn default() -> Self {
                    Self { #(#defaults),* }
                }
            }

            impl rt::pass::PassDefinition for #name {
                fn info(&self) -> rt::pass::PassInfo {
                    rt::pass::PassInfo::new(#flag, #summary).named(#class).on(rt::pass::Anchor::#anchor)
                }

                #options
                #statistics
                #dialects
            }
        }
    }

    /// The type of an option's field, and its default.
    fn option_field(self, option: &PassOption, view: &OptionView) -> (TokenStream, TokenStream) {
        let choice = view.choice.map(|position| &self.lowered.passes.choices[position]);
        let ty = match view.ty {
            OptionType::Bool => format_ident!("bool"),
            OptionType::Integer { width, is_signed } => {
                format_ident!("{}{width}", if is_signed { 'i' } else { 'u' })
            }
            OptionType::Float { width } => format_ident!("f{width}"),
            OptionType::Text | OptionType::Choice { .. } => format_ident!("String"),
        };
        let ty = choice.map(|it| &it.name).map_or(quote!(#ty), |name| quote!(#name));
        let literal = |literal: Literal| quote!(#literal);
        let default = match (&view.default, choice) {
            _ if option.is_list => return (quote!(Vec<#ty>), quote!(Vec::new())),
            (Some(OptionValue::Integer(0)), _) if view.ty == OptionType::Bool => quote!(false),
            (Some(OptionValue::Integer(_)), _) if view.ty == OptionType::Bool => quote!(true),
            (Some(OptionValue::Integer(value)), _) => literal(Literal::i128_unsuffixed(*value)),
            (Some(OptionValue::Float(value)), _)
                if view.ty == (OptionType::Float { width: 32 }) && (*value as f32).is_finite() =>
            {
                literal(Literal::f32_unsuffixed(*value as f32))
            }
            (Some(OptionValue::Float(value)), _)
                if view.ty == (OptionType::Float { width: 64 }) && value.is_finite() =>
            {
                literal(Literal::f64_unsuffixed(*value))
            }
            (Some(OptionValue::Text(text)), _) => quote!(#text.into()),
            (Some(OptionValue::Case(case)), Some(choice)) => {
                let case = &choice.cases[*case].0;
                quote!(#ty::#case)
            }
            _ => return (quote!(Option<#ty>), quote!(None)),
        };
        (ty, default)
    }
}

fn choice(view: &ChoiceView) -> TokenStream {
    let name = &view.name;
    let (variants, spellings): (Vec<_>, Vec<_>) =
        view.cases.iter().map(|(name, case)| (name, &*case.spelling)).unzip();
    let docs = view.cases.iter().map(|(_, case)| {
        docs::item(
            &format!("`{}`", case.spelling),
            &crate::ods::Docs { summary: case.description.clone(), ..Default::default() },
        )
    });
    let title = docs::line("The values of an option.");
    quote! {
        #title
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum #name { #(#docs #variants),* }

        impl rt::pass::OptionValue for #name {
            fn parse(text: &str) -> Result<Self, String> {
                rt::choose(text, &[#(Self::#variants),*])
            }

            fn spell(&self) -> String {
                [#(#spellings),*][*self as usize].into()
            }
        }
    }
}
