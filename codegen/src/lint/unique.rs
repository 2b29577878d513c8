//! Names, spellings and values that must be unique.

use super::{Findings, Lint, repeats};
use crate::ods::{CppName, DataKind, Def, Enum, EnumCase, Interface, Model, Op, Sizing};

pub(super) fn check<'m>(model: &'m Model, findings: &mut Findings<'m>) {
    mnemonics(model, findings);
    classes(model, findings);
    model.ops.iter().for_each(|op| attribute_names(op, findings));
    model.enums.iter().for_each(|enumeration| cases(enumeration, findings));
    model.interfaces.iter().for_each(|interface| methods(interface, findings));
    for dialect in &model.dialects {
        for (first, again) in repeats(&dialect.discardable_attributes, |name| name.as_str()) {
            let message = format!("the dialect has two discardable attributes called `{again}`");
            findings
                .add(Lint::DuplicateName, &dialect.def, again.span, message)
                .note(first.span, "the first is here");
        }
    }
}

fn mnemonics<'m>(model: &'m Model, findings: &mut Findings<'m>) {
    let ops = model.ops.iter().map(|op| (&op.def, &op.mnemonic, op.name.clone()));
    let data_defs = model.data_defs.iter().filter_map(|data| {
        let sigil = if data.kind == DataKind::Type { '!' } else { '#' };
        let mnemonic = data.mnemonic.as_ref()?;
        Some((&data.def, mnemonic, format!("{sigil}{}.{mnemonic}", model[data.dialect].name)))
    });
    let named: Vec<_> = ops.chain(data_defs).collect();
    for ((first, ..), (def, mnemonic, name)) in repeats(&named, |(.., name)| name) {
        let message = format!("`{}` and `{}` are both called `{name}`", first.name, def.name);
        // A mnemonic that was pasted together starts in a class, far from what makes it differ.
        let span = if mnemonic.span > def.span { mnemonic.span } else { def.span };
        findings
            .add(Lint::DuplicateMnemonic, def, span, message)
            .note(first.span, "the first is here");
    }
}

fn classes<'m>(model: &'m Model, findings: &mut Findings<'m>) {
    let mut classes: Vec<(&Def, &CppName)> = (model.ops.iter().map(|op| (&op.def, &op.cpp_name)))
        .chain(model.data_defs.iter().map(|data| (&data.def, &data.cpp_name)))
        .chain(model.enums.iter().map(|enumeration| (&enumeration.def, &enumeration.cpp_name)))
        .chain(model.interfaces.iter().map(|interface| (&interface.def, &interface.cpp_name)))
        .filter(|(def, _)| !def.is_anonymous)
        .collect();
    classes.sort_by_key(|(def, _)| def.span);
    for ((first, _), (def, class)) in repeats(&classes, |(_, class)| *class) {
        let message =
            format!("`{}` and `{}` both define the class `{class}`", first.name, def.name);
        findings
            .add(Lint::DuplicateDefinition, def, def.span, message)
            .note(first.span, "the first is here");
    }
    for (first, again) in repeats(&model.dialects, |dialect| dialect.name.as_str()) {
        let message = format!(
            "`{}` and `{}` both define the dialect `{}`",
            first.def.name, again.def.name, again.name
        );
        findings
            .add(Lint::DuplicateDefinition, &again.def, again.name.span, message)
            .note(first.def.span, "the first is here");
    }
}

/// The names that an op's attributes have without being in its `arguments`.
fn attribute_names<'m>(op: &'m Op, findings: &mut Findings<'m>) {
    let own = |name: &str| {
        let attributes = op.attributes.iter().map(|attribute| &attribute.name);
        attributes
            .chain(op.properties.iter().map(|property| &property.name))
            .find(|own| *own == name)
    };
    for (sizing, name, owner) in [
        (op.operand_sizing, "operandSegmentSizes", "AttrSizedOperandSegments"),
        (op.result_sizing, "resultSegmentSizes", "AttrSizedResultSegments"),
    ] {
        if let (Sizing::Segments, Some(own)) = (sizing, own(name)) {
            let message = format!("`{owner}` already gives the op an attribute called `{name}`");
            findings
                .add(Lint::DuplicateName, &op.def, own.span, message)
                .help("remove the argument");
        }
    }
    for derived in &op.derived_attributes {
        if let Some(own) = own(&derived.name) {
            let message = format!("`{own}` is both an argument and a derived attribute");
            findings
                .add(Lint::DuplicateName, &op.def, derived.name.span, message)
                .note(own.span, "the argument is here");
        }
    }
}

fn cases<'m>(enumeration: &'m Enum, findings: &mut Findings<'m>) {
    let Enum { def, cases, width, .. } = enumeration;
    let class = &enumeration.cpp_name.class;
    let mut reported = Vec::new();
    let mut report = |lint, first: &EnumCase, again: &EnumCase, message: String| {
        // A case that is listed twice repeats everything, and is one mistake.
        if !reported.contains(&std::ptr::from_ref(again)) {
            reported.push(std::ptr::from_ref(again));
            findings.add(lint, def, again.span, message).note(first.span, "the first is here");
        }
    };
    for (first, again) in repeats(cases, |case| case.symbol.as_str()) {
        let message = format!("`{class}` has two cases called `{}`", again.symbol);
        report(Lint::DuplicateEnumCase, first, again, message);
    }
    for (first, again) in repeats(cases, |case| case.spelling.as_str()) {
        let message = format!(
            "`{}` and `{}` are both spelt `{}`",
            first.symbol, again.symbol, again.spelling
        );
        report(Lint::DuplicateEnumCase, first, again, message);
    }

    let is_bits = enumeration.bits.is_some();
    let mut previous = -1;
    let values: Vec<_> = (cases.iter().filter(|case| !case.is_alias))
        .map(|case| {
            previous =
                if case.value < 0 && !is_bits { previous + 1 } else { i128::from(case.value) };
            (case, previous)
        })
        .collect();
    for ((first, _), (again, value)) in repeats(&values, |&(_, value)| value) {
        let message =
            format!("`{}` and `{}` both have the value {value}", first.symbol, again.symbol);
        report(
            if is_bits { Lint::EnumCaseValue } else { Lint::DuplicateEnumCase },
            first,
            again,
            message,
        );
    }
    for (case, value) in values {
        if *width < 64 && value >> width > 0 {
            let message =
                format!("the value {value} of `{}` does not fit in {width} bits", case.symbol);
            findings.add(Lint::EnumCaseValue, def, case.span, message);
        }
    }
}

fn methods<'m>(interface: &'m Interface, findings: &mut Findings<'m>) {
    // C++ can overload a name, so the types of the arguments count too.
    let signatures = repeats(&interface.methods, |method| {
        let types = method.arguments.iter().map(|argument| argument.cpp_type.as_str());
        (method.name.as_str(), types.collect::<Vec<_>>())
    });
    for (first, again) in signatures {
        let message = format!(
            "`{}` has two methods `{}` with the same arguments",
            interface.def.name, again.name
        );
        findings
            .add(Lint::DuplicateDefinition, &interface.def, again.name.span, message)
            .note(first.name.span, "the first is here");
    }
    for method in &interface.methods {
        let named =
            method.arguments.iter().map(|argument| &argument.name).filter(|name| !name.is_empty());
        for (first, again) in repeats(named, |name| name.as_str()) {
            let message =
                format!("the method `{}` has two arguments called `{again}`", method.name);
            findings
                .add(Lint::DuplicateName, &interface.def, again.span, message)
                .note(first.span, "the first is here");
        }
    }
}
