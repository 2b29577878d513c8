//! A dialect's reference, in GitHub's Markdown.

mod dialect;
mod page;
mod passes;
mod syntax;

use opgen_tablegen::{Diagnostic, Sources};

use self::dialect::reference;
pub(crate) use self::page::{Page, code};
use self::syntax::join;
pub(crate) use self::syntax::{data_syntax, op_syntax};
use crate::lint::{Levels, Scope};
use crate::load::Loaded;
use crate::ods::{Def, DialectId, Model};
use crate::report::Report;

/// Makes an author's Markdown fit under a heading of some level. That takes a Markdown parser, which build scripts
/// should not have to compile, so the caller brings it.
pub(crate) type Nest = fn(markdown: &str, level: usize) -> String;

impl Loaded {
    /// The reference of the dialect called `name`, or else of each dialect that the root file is about, and of
    /// its passes.
    ///
    /// # Errors
    ///
    /// If there is no such dialect, or it has a mistake that would stop generation.
    pub fn reference(
        &self,
        name: Option<&str>,
        levels: &Levels,
        nest: Nest,
    ) -> Result<String, Report<'_>> {
        let Some(model) = &self.model else { return Err(self.check(levels, Scope::RootFile)) };
        let passes = name.is_none().then(|| passes::reference(model, nest)).flatten();
        let dialects = match name {
            Some(name) => model.dialect_named(name).into_iter().collect(),
            None => main_dialects(model, &self.sources, passes.is_some()),
        };
        if dialects.is_empty() && passes.is_none() {
            let path = self.sources.files()[0].path().display();
            let named = name.map_or(String::new(), |name| format!(" named `{name}`"));
            let mut diagnostic =
                Diagnostic::error(None, format!("{path} defines no dialect{named}"));
            if !model.dialects.is_empty() {
                let known =
                    join(model.dialects.iter().map(|dialect| format!("`{}`", dialect.name)), ", ");
                diagnostic = diagnostic.with_note(None, format!("it defines {known}"));
            }
            let mut report = Report::new(&self.sources);
            report.extend([diagnostic]);
            return Err(report);
        }
        let scopes = dialects.iter().map(|&dialect| Scope::Generate(dialect));
        let scopes = scopes.chain(dialects.is_empty().then_some(Scope::RootFile));
        let mut reports = scopes.map(|scope| self.check(levels, scope));
        match reports.find(Report::has_errors) {
            Some(report) => Err(report),
            None => {
                let dialects = dialects.iter().map(|&dialect| reference(model, dialect, nest));
                Ok(join(dialects.chain(passes), "\n"))
            }
        }
    }
}

/// The dialects that the root file adds to. If it only includes other files, those that have ops.
fn main_dialects(model: &Model, sources: &Sources, has_passes: bool) -> Vec<DialectId> {
    let is_in_root = |def: &Def| {
        std::ptr::eq(
            sources.file(*def.instantiations.last().unwrap_or(&def.span)),
            &sources.files()[0],
        )
    };
    let all = (0..model.dialects.len()).map(DialectId);
    let extended = all.clone().filter(|&id| {
        is_in_root(&model[id].def)
            || model.ops_of(id).any(|(_, op)| is_in_root(&op.def))
            || model.data_defs_of(id).any(|(_, data)| is_in_root(&data.def))
    });
    let extended: Vec<_> = extended.collect();
    if extended.is_empty() && !has_passes {
        all.filter(|&id| model.ops_of(id).next().is_some()).collect()
    } else {
        extended
    }
}

#[cfg(test)]
mod tests {
    use crate::lint::Levels;
    use crate::load::{Input, Loaded};

    fn reference(text: &str, name: Option<&str>) -> Result<String, String> {
        let loaded = Loaded::new(Input::default().loader().load_text("shop.td", text));
        let nest = |markdown: &str, level| markdown.replace("LEVEL", &format!("{level}"));
        loaded.reference(name, &Levels::default(), nest).map_err(|report| report.human(false))
    }

    #[test]
    fn describes_a_dialect_whatever_its_prose_holds() {
        insta::assert_snapshot!(reference(include_str!("shop.td"), None).unwrap());
    }

    #[test]
    fn lists_the_dialects_when_asked_for_another() {
        insta::assert_snapshot!(reference(include_str!("shop.td"), Some("store")).unwrap_err());
    }

    #[test]
    fn ops_that_differ_in_a_dot_have_links_of_their_own() {
        let ops = r#"def A : Op<Shop, "a.b">; def B : Op<Shop, "ab">;"#;
        let page = reference(&[include_str!("shop.td"), ops].concat(), None).unwrap();
        assert!(
            page.contains("[`shop.a.b`](#shopab)") && page.contains("[`shop.ab`](#shopab-1)"),
            "{page}"
        );
    }

    #[test]
    fn keeps_the_quote_of_a_method() {
        let interface = r#"def Taxed : OpInterface<"Taxed"> {
          let cppNamespace = "::shop";
          let methods = [InterfaceMethod<[{
            Its price.
            > In cents,
            > less tax.
          }], "int", "price">];
        }"#;
        let page = reference(&[include_str!("shop.td"), interface].concat(), None).unwrap();
        let end =
            "| `int price()` | Its price. |\n\n**More on `price`:**\n\n> In cents,\n> less tax.\n";
        assert!(page.contains(end), "{page}");
    }

    #[test]
    fn a_summary_is_text_but_for_its_code() {
        let op = r#"def Fma : Op<Shop, "fma"> { let summary = "1. a*b + t[i](x), ``a`b``, _c_d &lt;"; }"#;
        let page = reference(&[include_str!("shop.td"), op].concat(), None).unwrap();
        assert!(page.contains(r"1\. a\*b + t\[i](x), `` a`b ``, \_c_d &amp;lt;"), "{page}");
    }

    #[test]
    fn shows_a_default_that_is_a_call() {
        let op = r#"def Cap : Op<Shop, "cap"> {
          let arguments = (ins DefaultValuedAttr<I32Attr, "limits<int>::max()">:$most);
        }"#;
        let page = reference(&[include_str!("shop.td"), op].concat(), None).unwrap();
        assert!(page.contains("| `limits<int>::max()` |"), "{page}");
    }

    #[test]
    fn refuses_a_broken_format() {
        let text = include_str!("shop.td").replace("$count `of`", "$cuont `of`");
        assert!(reference(&text, None).unwrap_err().contains("did you mean `$count`?"));
    }
}
