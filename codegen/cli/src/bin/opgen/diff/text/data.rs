//! Samples of a dialect's types and attributes.

use std::ops::ControlFlow;

use opgen_runtime::__private::{DataDef, inspect};
use opgen_runtime::{Attribute, Context};

use super::changes::counterpart;
use super::meaning::Stored;
use super::pool::Pool;
use super::{Outcome, Trial, Versions, Witness, search};

impl Pool {
    /// Gives `take` values of a def, types as type attributes, for as long as it wants more.
    pub fn each_value(
        &self,
        cx: &Context,
        def: &'static DataDef,
        take: &mut dyn FnMut(Attribute) -> bool,
    ) {
        if inspect::is_carried(def) {
            Attribute::parse(cx, &inspect::data_name(def))
                .into_iter()
                .for_each(|value| _ = take(value));
            return;
        }
        let choices = def.params.iter().map(|param| {
            let values = self.stored(cx, &param.codec).into_iter();
            let values = values.filter(|&value| inspect::param_admits(cx, param, value));
            param.optional.then_some(None).into_iter().chain(values.map(Some)).collect::<Vec<_>>()
        });
        let choices: Vec<_> = choices.collect();
        let sizes: Vec<_> = choices.iter().map(Vec::len).collect();
        // Parameters that differ show it when they change places.
        let full = sizes.iter().zip(1..).map(|(&size, choice)| choice.min(size.saturating_sub(1)));
        search::explore(&sizes, &[vec![0; sizes.len()], full.collect()], &mut |sample| {
            let mut params: Vec<_> =
                choices.iter().zip(sample).map(|(values, &it)| values[it]).collect();
            // What the old version cannot read back is in no file.
            let is_readable = |value: &Attribute| {
                Attribute::parse(cx, &value.display(cx).to_string()).ok() == Some(*value)
            };
            match inspect::make(cx, def, &mut params).filter(is_readable) {
                Some(value) if !take(value) => ControlFlow::Break(()),
                value => ControlFlow::Continue(value.is_some()),
            }
        });
    }
}

impl Versions {
    pub fn try_data(&self, pool: &Pool, def: &'static DataDef) -> Trial {
        let mut trial = Trial::default();
        let name = inspect::data_name(def);
        let heir = self.new.data.iter().find(|new| inspect::data_name(new) == name);
        if inspect::is_carried(def) || heir.is_some_and(|heir| inspect::is_carried(heir)) {
            return trial;
        }
        pool.each_value(&self.old.cx, def, &mut |value| {
            let text = value.display(&self.old.cx).to_string();
            trial.samples += 1;
            trial.witness = self.reread(value, &text).map(|outcome| Witness {
                form: "in text",
                text,
                outcome,
                is_about_syntax: true,
            });
            trial.witness.is_none()
        });
        trial
    }

    fn reread(&self, value: Attribute, text: &str) -> Option<Outcome> {
        let (old, meant) = inspect::parts(&self.old.cx, value)?;
        let read = match Attribute::parse(&self.new.cx, text) {
            Ok(read) => inspect::parts(&self.new.cx, read),
            Err(error) => return Some(Outcome::Refused(error.message().to_owned())),
        };
        let Some((new, read)) = read else {
            return Some(Outcome::Refused(format!("there is no `{}`", inspect::data_name(old))));
        };
        let [old_names, new_names] =
            [old, new].map(|def| def.params.iter().map(|it| it.name).collect::<Vec<_>>());
        old.params.iter().zip(meant).enumerate().find_map(|(index, (param, &value))| {
            let how = match counterpart(&old_names, &new_names, index) {
                Some(place) => {
                    let read = Stored { value: read[place], codec: &new.params[place].codec };
                    self.difference(&Stored { value, codec: &param.codec }, &read)
                }
                None => value.map(|_| "is lost".to_owned()),
            };
            Some(Outcome::Misread(param.name.to_owned(), how?))
        })
    }
}
