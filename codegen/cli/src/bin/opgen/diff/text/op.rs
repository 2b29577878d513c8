//! Gives the samples of an old op to the new version, in each of their forms.

use std::ops::{ControlFlow, Range};

use opgen_runtime::__private::{OpDef, inspect};
use opgen_runtime::attributes::TypeAttr;
use opgen_runtime::bytecode::{self, WriteOptions};
use opgen_runtime::text::{PrintOptions, parse_module_unverified};
use opgen_runtime::{Context, Operation, Result};
use opgen_schema::{Arity, Codec, OpSyntax, Storage};

use super::changes::names;
use super::meaning::{Stored, codec_of};
use super::pool::Pool;
use super::sample::{ANY_PARENT, Sample, Samples};
use super::{AS_BYTECODE, Outcome, Trial, Versions, Witness, search};

const IN_CUSTOM_FORM: &str = "in custom form";
const IN_GENERIC_FORM: &str = "in generic form";

/// The two definitions of an op. There is no new one if it is gone.
type Defs = (&'static OpDef, Option<&'static OpDef>);

impl Versions {
    pub fn try_op(
        &mut self,
        pool: &Pool,
        old: &'static OpDef,
        new: Option<&'static OpDef>,
    ) -> Trial {
        let samples = Samples::new(&self.old.cx, pool, old, new);
        let mut trial = Trial::default();
        search::explore(&samples.sizes(), &samples.starts(), &mut |choices| {
            let sample = samples.sample(&self.old.cx, choices);
            let Ok((module, op)) = read(&mut self.old.cx, &sample.file(sample.parent, &sample.op))
            else {
                return ControlFlow::Continue(false);
            };
            trial.samples += 1;
            let in_text = self.try_text((old, new), &sample, op);
            let is_done = in_text.is_some();
            // A break of bytecode alone is the lesser one, so the search goes on after it.
            trial.witness = in_text
                .or(trial.witness.take())
                .or_else(|| self.try_bytecode((old, new), &sample, op));
            module.erase(&mut self.old.cx);
            if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(true) }
        });
        trial
    }

    fn try_text(
        &mut self,
        defs @ (old, new): Defs,
        sample: &Sample,
        op: Operation,
    ) -> Option<Witness> {
        let print = |cx: &Context, op: Operation, generic| {
            op.to_text(cx, PrintOptions::new().generic(generic).assume_verified(true))
        };
        let generic = print(&self.old.cx, op, true);
        let is_readable =
            new.is_none_or(|new| inspect::has_syntax(new) || new.syntax == OpSyntax::Generic);
        let custom =
            (inspect::has_syntax(old) && is_readable).then(|| print(&self.old.cx, op, false));
        // A format that cannot read its own text has left no such file.
        let custom = custom.filter(|text| {
            read(&mut self.old.cx, &sample.file(sample.parent, text)).is_ok_and(
                |(module, again)| {
                    let is_same = print(&self.old.cx, again, true) == generic;
                    module.erase(&mut self.old.cx);
                    is_same
                },
            )
        });
        let mut try_form = |form, text: String| {
            let again = read(&mut self.new.cx, &sample.file(sample.parent, &text));
            Some(Witness {
                form,
                outcome: self.outcome(defs, op, again)?,
                text,
                is_about_syntax: false,
            })
        };
        // As it is written, the sample may leave out a default that printing spells out.
        let in_generic = try_form(IN_GENERIC_FORM, generic)
            .or_else(|| try_form(IN_GENERIC_FORM, sample.op.clone()));
        match custom.and_then(|text| try_form(IN_CUSTOM_FORM, text)) {
            Some(witness) => Some(Witness { is_about_syntax: in_generic.is_none(), ..witness }),
            None => in_generic,
        }
    }

    fn try_bytecode(&mut self, defs: Defs, sample: &Sample, op: Operation) -> Option<Witness> {
        // The parent is no valid op, so it must be one that nothing knows.
        let module =
            parse_module_unverified(&mut self.old.cx, &sample.file(ANY_PARENT, &sample.op)).ok()?;
        let bytes = module.to_bytecode(&self.old.cx, WriteOptions::new());
        module.erase(&mut self.old.cx);
        let cx = &mut self.new.cx;
        let again = bytecode::read_module_unverified(cx, "sample", &bytes.ok()?)
            .map(|module| (module, inner(cx, module)));
        let outcome = self.outcome(defs, op, again)?;
        let text = op.to_text(&self.old.cx, PrintOptions::new().assume_verified(true));
        Some(Witness { form: AS_BYTECODE, text, outcome, is_about_syntax: false })
    }

    fn outcome(
        &mut self,
        (old, new): Defs,
        meant: Operation,
        again: Result<(Operation, Operation)>,
    ) -> Option<Outcome> {
        let (module, read) = match again {
            Ok(read) => read,
            Err(error) => return Some(Outcome::Refused(error.message().to_owned())),
        };
        let outcome = match new {
            Some(new) => self
                .misreading((old, meant), (new, read))
                .map(|(member, how)| Outcome::Misread(member, how)),
            None => Some(Outcome::Refused(format!("there is no op '{}'", old.name))),
        };
        module.erase(&mut self.new.cx);
        outcome
    }

    /// A member that the new version reads otherwise, and how.
    fn misreading(
        &self,
        (old, meant): (&OpDef, Operation),
        (new, read): (&OpDef, Operation),
    ) -> Option<(String, String)> {
        let (old_cx, new_cx) = (&self.old.cx, &self.new.cx);
        for (before, after) in
            members(old_cx, old, meant).into_iter().zip(members(new_cx, new, read))
        {
            if let Some(found) = regrouping(&before, &after) {
                return Some(found);
            }
        }
        let differ = |meant, read| {
            self.difference(
                &Stored { value: meant, codec: &Codec::ANY },
                &Stored { value: read, codec: &Codec::ANY },
            )
        };
        for (at, (meant, read)) in
            meant.result_types(old_cx).zip(read.result_types(new_cx)).enumerate()
        {
            if let Some(how) = differ(
                Some(TypeAttr::new(old_cx, meant).into()),
                Some(TypeAttr::new(new_cx, read).into()),
            ) {
                return Some((format!("result #{at}"), how));
            }
        }
        if let Some(how) =
            differ(meant.attribute(old_cx, "x.note"), read.attribute(new_cx, "x.note"))
        {
            return Some(("x.note".to_owned(), how));
        }
        let slots = old
            .slots
            .iter()
            .enumerate()
            .filter(|(_, slot)| !matches!(slot.storage, Storage::SegmentSizes(_)));
        slots.into_iter().find_map(|(index, slot)| {
            let value = inspect::slot_value(old_cx, meant, old, index);
            let how = match new.slot_index(slot.name) {
                Some(place) => {
                    let read = Stored {
                        value: inspect::slot_value(new_cx, read, new, place),
                        codec: &codec_of(&new.slots[place]),
                    };
                    self.difference(&Stored { value, codec: &codec_of(slot) }, &read)
                }
                None => value.map(|_| "is no argument of the op".to_owned()),
            };
            Some((slot.name.to_owned(), how?))
        })
    }
}

/// Parses a sample's file, and verifies the op in it. It gives the module and the op.
fn read(cx: &mut Context, file: &str) -> Result<(Operation, Operation)> {
    let module = parse_module_unverified(cx, file)?;
    let op = inner(cx, module);
    op.verify(cx).map(|()| (module, op)).inspect_err(|_| module.erase(cx))
}

/// The first op of the first op of a module.
fn inner(cx: &Context, module: Operation) -> Operation {
    let first = |op: Operation| op.regions(cx).first()?.entry_block(cx)?.first_op(cx);
    first(module).and_then(first).unwrap_or(module)
}

/// The declared operands, results, regions or successors, each with what it stands for.
type Members = Vec<(&'static str, Vec<String>)>;

fn members(cx: &Context, def: &OpDef, op: Operation) -> [Members; 4] {
    let [operands, results] = inspect::value_groups(cx, op, def);
    let group = |names: Vec<&'static str>, ranges: Vec<Range<usize>>, all: Vec<String>| {
        names.into_iter().zip(ranges).map(|(name, range)| (name, all[range].to_vec())).collect()
    };
    // Only the last region or successor can stand for several.
    let ranges = |parts: &[opgen_schema::Declared<_>], count: usize| {
        let end = |at: usize| if parts[at].arity == Arity::One { at + 1 } else { count };
        (0..parts.len()).map(|at| at.min(count)..end(at).min(count)).collect()
    };
    let arguments = op.parent_block(cx).map_or(&[][..], |block| block.arguments(cx));
    let argument =
        |value| format!("%arg{}", arguments.iter().take_while(|&it| it != value).count());
    let region = |region: &opgen_runtime::Region| {
        let ops: Vec<_> = region.operations(cx).map(|op| op.name(cx)).collect();
        format!("a region with {} arguments and [{}]", region.arguments(cx).len(), ops.join(", "))
    };
    let block = |block: &opgen_runtime::Block| format!("^bb{}", block.index(cx).unwrap_or(0));
    let (regions, successors) = (op.regions(cx), op.successors(cx));
    [
        group(
            names(&def.operands.groups),
            operands,
            op.operands(cx).iter().map(argument).collect(),
        ),
        group(
            names(&def.results.groups),
            results,
            (0..op.results(cx).len()).map(|at| format!("%0#{at}")).collect(),
        ),
        group(
            names(&def.regions),
            ranges(&def.regions, regions.len()),
            regions.iter().map(region).collect(),
        ),
        group(
            names(&def.successors),
            ranges(&def.successors, successors.len()),
            successors.iter().map(block).collect(),
        ),
    ]
}

/// A name that both versions have must stand for the same. The others must together.
fn regrouping(old: &Members, new: &Members) -> Option<(String, String)> {
    let find = |members: &Members, name: &str| {
        members.iter().find(|it| !name.is_empty() && it.0 == name).map(|it| it.1.clone())
    };
    let rest = |own: &Members, other: &Members| -> Members {
        own.iter().filter(|it| find(other, it.0).is_none()).cloned().collect()
    };
    let flat = |members: &Members| members.iter().flat_map(|it| it.1.clone()).collect::<Vec<_>>();
    let (old_rest, new_rest) = (rest(old, new), rest(new, old));
    let name = new_rest.iter().chain(&old_rest).next().map_or("", |it| it.0);
    let named =
        old.iter().filter_map(|(name, meant)| Some((*name, meant.clone(), find(new, name)?)));
    let (name, meant, read) =
        named.chain([(name, flat(&old_rest), flat(&new_rest))]).find(|it| it.1 != it.2)?;
    let words =
        |all: Vec<String>| if all.is_empty() { "absent".to_owned() } else { all.join(", ") };
    Some((name.to_owned(), format!("is {}, and not {}", words(read), words(meant))))
}
