//! Random valid ops of every bundled kind print and parse back equal, in both forms.
//!
//! An op is made from its table alone where chance can find a valid one. Hooks may want surroundings that no table
//! tells, so the ops in `tests/ir/` are starting points too. From each start a walk changes one member at a time to
//! another that the table allows, and keeps the changes that verify. `OPGEN_SEED=N` takes other walks.

use std::collections::BTreeMap;
use std::path::Path;

use fastrand::Rng;
use opgen_runtime::__private as rt;
use opgen_runtime::__private::schema::{Arity, Codec, Declared, EnumKind, Presence, Slot, Storage};
use opgen_runtime::__private::{DataDef, Linked, OpDef};
use opgen_runtime::attributes::{BoolAttr, IntegerAttr, TypedAttr, UnitAttr};
use opgen_runtime::dialects;
use opgen_runtime::text::{PrintOptions, parse_module, parse_module_unverified};
use opgen_runtime::{
    Attribute, Builder, Context, Identifier, InsertionPoint, Location, Operation, OperationState,
    Region, Trait, Type, Value,
};

use crate::files::files_under;

/// Each op kind gets at most this many starts of each sort.
const STARTS: usize = 2;

/// The attribute that stands for all that an op does not declare.
const DISCARDABLE: &str = "demo.note";

/// Members that do not come back just as they were when they change alone, since the custom form implies them. Such a
/// change is checked in the generic form alone, so only the samples put these members through the custom form. An entry
/// is the start of an op's name, and parts of its members' names.
const IMPLIED: &[(&str, &[&str])] = &[
    ("omp.", &["reduction_byref", "private_maps", "schedule_mod", "schedule_simd"]),
    ("llvm.alloca", &["alignment"]),
    ("llvm.", &["unnamed_addr"]),
    ("", &["arg_attrs", "res_attrs"]),
];

/// No two shapes are compatible, since an op may mix such shapes but its custom form writes only one.
const TYPES: &str = "i1; i8; i32; i64; index; f16; f32; f64; f8E8M0FNU; si8; none; vector<4xi1>; vector<4xi32>; \
    vector<4xf32>; tensor<?xi64>; tensor<?xindex>; tensor<2x3xf32>; memref<i32>; memref<?xf32>; \
    (i32) -> f32; () -> (); !shape.shape; !shape.size; !shape.value_shape; !shape.witness; !demo.opaque<1>; \
    complex<f32>; !llvm.ptr; !llvm.ptr<1>; vector<4x!llvm.ptr>; !llvm.token; !llvm.struct<(f32, f32)>";

/// No list is empty, since custom forms write that like none.
const ATTRIBUTES: &str = r#"unit; true; false; 0 : i32; 1 : i32; -7 : i32; 0; 1; 2; 5; 9; 15; 3 : index; -0.5 : f32;
    1.0e300; "word"; "word" : i8; ""; "a \" \\ \0A é"; @f; @"not a name"; @f::@g; i32; f32; () -> (); [@f]; [1, 2]; {};
    [{}]; [{demo.a}]; [{demo.a}, {}, {demo.b}]; affine_map<(d0) -> (d0)>;
    array<i32: 1, 2>; array<i64: 2>; array<i64: 1, -3>; array<i1: true>;
    dense<[1, 2]> : tensor<2xindex>; dense<1> : vector<4xi32>; #demo.opaque<"x">"#;

struct Maker {
    cx: Context,
    rng: Rng,
    types: Vec<Type>,
    attributes: Vec<Attribute>,
    /// The types in the op at hand. Many ops want some of theirs equal.
    used: Vec<Type>,
}

impl Maker {
    /// Adds a few values of a dialect's attribute, if its parameters are numbers, flags and enums.
    fn add_attributes(&mut self, def: &'static DataDef) {
        let (cx, rng) = (&self.cx, &mut self.rng);
        let integer =
            |bits, value: u64| IntegerAttr::new(cx, Type::integer(cx, bits), value).into();
        for _ in 0..8 {
            let params = def.params.iter().map(|param| match param.codec {
                _ if param.optional && rng.bool() => None,
                Codec::Enum(def) | Codec::EnumParameter(def) => {
                    let count =
                        if matches!(def.kind, EnumKind::Integer) { 1 } else { rng.usize(1..4) };
                    let cases = rng.choose_multiple(&def.cases, count);
                    Some(integer(def.bits, cases.iter().fold(0, |set, case| set | case.value)))
                }
                Codec::Signed(bits) | Codec::Unsigned(bits) => Some(integer(bits, rng.u64(..100))),
                Codec::Bool => Some(BoolAttr::new(cx, rng.bool()).into()),
                _ => None,
            });
            let made = rt::checked_data::<Attribute>(cx, def, &mut params.collect::<Vec<_>>());
            self.attributes.extend(made.ok());
        }
    }

    /// The types of a group's values.
    fn types(&mut self, Declared { arity, constraint, .. }: &Declared<Linked>) -> Vec<Type> {
        let count = match arity {
            Arity::One => 1,
            Arity::Optional => self.rng.usize(..2),
            Arity::Variadic | Arity::Nested(_) => self.rng.usize(..3),
        };
        let mut types = Vec::new();
        for _ in 0..count {
            let fits = |ty: &Type| constraint.predicate.holds(&self.cx, *ty);
            let again = any(&mut self.rng, &self.used, fits).filter(|_| self.rng.u8(..4) > 0);
            types.extend(again.or_else(|| any(&mut self.rng, &self.types, fits)));
            self.used.extend(types.last());
        }
        types
    }

    /// What a slot holds. A default counts as nothing, since that is how the custom form writes it.
    fn slot(&mut self, kind: &Slot<Linked>) -> Option<Attribute> {
        let cx = &self.cx;
        let (default, filling) = match kind.presence {
            Presence::Required => (None, None),
            Presence::Optional => (None, Some(None)),
            Presence::Filled(value) => (None, Some(value.constant(cx))),
            Presence::Implied(value) => (value.constant(cx), Some(None)),
        };
        if let Some(filling) = filling.filter(|_| self.rng.u8(..3) == 0) {
            return filling;
        }
        let fits = |value: &Attribute| {
            let is_stored = match kind.storage {
                Storage::Attribute(class) => class.holds(cx, *value),
                Storage::Property(Codec::Unit) => value.is::<UnitAttr>(cx),
                _ => true,
            };
            is_stored && Some(*value) != default && kind.constraint.predicate.holds(cx, *value)
        };
        let value = any(&mut self.rng, &self.attributes, fits)?;
        self.used.extend(value.cast::<TypedAttr>(cx).map(|typed| typed.ty(cx)));
        Some(value)
    }

    /// Gives `op` new values for one declared operand. They are defined as far out as isolation allows.
    fn change_operand(&mut self, op: Operation, def: &OpDef, index: usize) {
        let group = &def.operands.groups[index];
        let (types, cx) = (self.types(group), &mut self.cx);
        let is_outermost = |op: &Operation| {
            op.parent_op(cx).is_some_and(|parent| parent.has_trait(cx, Trait::IsolatedFromAbove))
        };
        let outermost = std::iter::once(op).chain(op.ancestors(cx)).find(is_outermost);
        let Some(outermost) = outermost else { return };
        let mut builder = Builder::at(cx, InsertionPoint::Before(outermost));
        let mut state = builder.state("demo.values");
        state.add_results(types);
        let values: Vec<Value> = builder.create(state).results(cx).to_vec();
        if let Arity::Nested(_) = group.arity {
            let lists: Vec<_> = values.chunks(self.rng.usize(1..3)).collect();
            rt::set_nested_operands(cx, op, index, &lists);
        } else if def.operands.sizes.is_none()
            && def.operands.groups.len() > def.operands.singles + 1
        {
            // Such groups have one length.
            let length = rt::operands(cx, op, index).len();
            if let Some(values) = values.get(..length) {
                rt::set_operands(cx, op, index, values);
            }
        } else {
            rt::set_operands(cx, op, index, &values);
        }
    }

    fn change_slot(&mut self, op: Operation, slot: &Slot<Linked>) {
        match self.slot(slot) {
            Some(value) => op.set_attribute(&mut self.cx, slot.name, value),
            None => _ = op.remove_attribute(&mut self.cx, slot.name),
        }
    }

    /// Changes one member of `op`, and gives its name.
    fn change(&mut self, op: Operation, def: &'static OpDef) -> &'static str {
        self.used = op.operand_types(&self.cx).chain(op.result_types(&self.cx)).collect();
        let (operands, slots) = (&def.operands.groups, free_slots(def));
        let index = self.rng.usize(..=operands.len() + slots.len());
        if let Some(group) = operands.get(index) {
            self.change_operand(op, def, index);
            group.name
        } else if let Some(slot) = slots.get(index - operands.len()) {
            self.change_slot(op, slot);
            slot.name
        } else {
            let value = self.attributes[self.rng.usize(..self.attributes.len())];
            op.set_attribute(&mut self.cx, DISCARDABLE, value);
            DISCARDABLE
        }
    }

    /// An op with little but its required members, in a module of its own. It may well be invalid.
    fn make(&mut self, def: &'static OpDef) -> Operation {
        self.used.clear();
        let mut state = OperationState::new(&self.cx, def.name, Location::UNKNOWN);
        for slot in free_slots(def) {
            if matches!(slot.presence, Presence::Required)
                && let Some(value) = self.slot(slot)
            {
                state.set_attribute(&self.cx, slot.name, value);
            }
        }
        for group in &def.results.groups {
            state.add_result_group(self.types(group));
        }
        let cx = &mut self.cx;
        let module = parse_module_unverified(
            cx,
            r#""demo.holder"() ({ "demo.end"() : () -> () }) : () -> ()"#,
        );
        let end = module.unwrap().walk(cx).last().unwrap();
        let terminator = def.implicit_terminator();
        let add_block = |cx: &mut Context, region: Region, terminator: &str| {
            let block = region.add_block(cx);
            let mut builder = Builder::at(cx, InsertionPoint::End(block));
            builder.create(builder.state(terminator));
            block
        };
        for _ in &def.regions {
            let region = Region::new(cx);
            add_block(cx, region, terminator.unwrap_or("demo.end"));
            state.add_region(region);
        }
        for _ in &def.successors {
            state.add_successor(add_block(cx, end.parent_region(cx).unwrap(), "demo.end"));
        }
        let op = Builder::at(cx, InsertionPoint::Before(end)).create(state);
        if op.has_trait(cx, Trait::Terminator) {
            end.erase(cx);
        }
        for (index, group) in def.operands.groups.iter().enumerate() {
            if group.arity == Arity::One || def.operands.groups.len() == 1 {
                self.change_operand(op, def, index);
            }
        }
        op
    }

    /// The copy of `op` in a copy of its whole module.
    fn copy(&mut self, op: Operation) -> Operation {
        let (module, cx) = (self.module(op), &mut self.cx);
        let position = module.walk(cx).position(|other| other == op).unwrap();
        module.deep_clone(cx).walk(cx).nth(position).unwrap()
    }

    fn module(&self, op: Operation) -> Operation {
        op.ancestors(&self.cx).last().unwrap_or(op)
    }

    fn is_valid(&self, op: Operation) -> bool {
        self.module(op).verify(&self.cx).is_ok()
    }

    /// Checks `op` and then a series of changes to it. Gives how many verified, or the member at fault and how.
    fn walk(
        &mut self,
        mut op: Operation,
        def: &'static OpDef,
    ) -> Result<usize, (&'static str, String)> {
        let mut changes = 0;
        for generic in [true, false] {
            self.round_trip(op, generic).map_err(|why| ("as it started", why))?;
        }
        self.annotated_round_trip(op).map_err(|why| ("with notes and locations", why))?;
        let steps = 2 + def.operands.groups.len() + def.slots.len();
        for step in 0..10 * steps {
            if step >= steps && changes > 0 {
                break;
            }
            let copy = self.copy(op);
            let member = self.change(copy, def);
            if !self.is_valid(copy) {
                continue;
            }
            changes += 1;
            self.round_trip(copy, true).map_err(|why| (member, why))?;
            let mut lost =
                IMPLIED.iter().filter(|lost| def.name.starts_with(lost.0)).flat_map(|lost| lost.1);
            if !lost.any(|part| member.contains(part)) {
                self.round_trip(copy, false).map_err(|why| (member, why))?;
                op = copy;
            }
        }
        Ok(changes)
    }

    /// Gives `op` and each op right inside it a note and a location of its own, or only the latter.
    fn annotated_round_trip(&mut self, op: Operation) -> Result<(), String> {
        for (generic, noted) in [(true, true), (false, true), (false, false)] {
            let copy = self.copy(op);
            let (module, cx) = (self.module(copy), &mut self.cx);
            let inside = copy.children(cx);
            for (op, line) in Vec::from_iter(inside.chain([copy])).into_iter().zip(1..) {
                let location = Location::file_line_col(cx, Identifier::new(cx, "own"), line, 1);
                op.set_location(cx, location);
                if noted {
                    op.set_attribute(cx, DISCARDABLE, IntegerAttr::new(cx, Type::index(cx), line));
                }
            }
            let options = PrintOptions::new().generic(generic).assume_verified(true);
            let text = module.to_text(cx, options.debug_info(true));
            let read = parse_module_unverified(cx, &text).map_err(|e| format!("{e}\n{text}"))?;
            let annotations = |module: Operation| {
                let ops = module.walk(cx);
                // As text, since a location may hold a distinct attribute, which is read as a new one.
                let location = |op: Operation| op.location(cx).display(cx).to_string();
                Vec::from_iter(ops.map(|op| (location(op), op.attribute(cx, DISCARDABLE))))
            };
            if annotations(read) != annotations(module) {
                return Err(text);
            }
        }
        Ok(())
    }

    fn round_trip(&mut self, op: Operation, generic: bool) -> Result<(), String> {
        let (module, cx) = (self.module(op), &mut self.cx);
        let print = |cx: &Context, module: Operation, generic| {
            module.to_text(cx, PrintOptions::new().generic(generic).assume_verified(true))
        };
        let (expected, text) = (print(cx, module, true), print(cx, module, generic));
        let found = parse_module_unverified(cx, &text)
            .map_or_else(|e| e.to_string(), |read| print(cx, read, true));
        match found == expected {
            true => Ok(()),
            false => Err(format!("--- made\n{expected}--- printed\n{text}--- read back\n{found}")),
        }
    }
}

/// One of the `items` that fit.
fn any<T: Copy>(rng: &mut Rng, items: &[T], fits: impl Fn(&T) -> bool) -> Option<T> {
    let fitting: Vec<_> = items.iter().copied().filter(fits).collect();
    rng.choice(fitting)
}

/// The slots other than those that say how the operands and results are grouped.
fn free_slots(def: &'static OpDef) -> Vec<&'static Slot<Linked>> {
    let is_free = |&(index, slot): &(usize, &Slot<Linked>)| {
        !matches!(slot.storage, Storage::SegmentSizes(_))
            && def.operands.groups.iter().all(|group| group.arity != Arity::Nested(index))
    };
    def.slots.iter().enumerate().filter(is_free).map(|(_, slot)| slot).collect()
}

/// The ops in the valid parts of the files of `tests/ir/`, by name.
fn samples(cx: &mut Context) -> BTreeMap<String, Vec<Operation>> {
    let mut samples = BTreeMap::<_, Vec<_>>::new();
    for path in files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/ir")) {
        let text = std::fs::read_to_string(path).unwrap();
        let is_plain = |part: &&str| !part.contains("expected-") && !part.contains("NOT-MLIR");
        for part in text.split("// -----").filter(is_plain) {
            let Ok(module) = parse_module(cx, part) else { continue };
            for op in module.walk(cx).skip(1).filter(|op| op.is_registered(cx)) {
                samples.entry(op.name(cx).into()).or_default().push(op);
            }
        }
    }
    samples
}

#[test]
fn every_bundled_op_reads_back_in_both_forms() {
    let mut cx = Context::new();
    cx.allow_unregistered_dialects(true);
    dialects::register_all(&mut cx);
    let dialects: Vec<_> = rt::modules(&cx).collect();

    let samples = samples(&mut cx);
    let types = TYPES.split(';').map(|text| Type::parse(&cx, text).unwrap()).collect();
    let attributes =
        ATTRIBUTES.split(';').map(|text| Attribute::parse(&cx, text).unwrap()).collect();
    let seed = std::env::var("OPGEN_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut maker = Maker { cx, rng: Rng::with_seed(seed), types, attributes, used: Vec::new() };
    for def in
        dialects.iter().flat_map(|dialect| dialect.own_data()).filter(|def| def.is_attribute())
    {
        maker.add_attributes(def);
    }

    let mut failures = BTreeMap::new();
    for def in dialects.iter().flat_map(|dialect| dialect.ops()) {
        // So the walks of one op stay as they are when another is added.
        maker.rng.seed(def.name.bytes().fold(seed, |all, it| all.rotate_left(5) ^ u64::from(it)));
        let samples = samples.get(def.name).map_or(&[][..], Vec::as_slice);
        let tries = if samples.is_empty() { 1000 } else { 20 };
        let made =
            (0..tries).filter_map(|_| Some(maker.make(def)).filter(|&op| maker.is_valid(op)));
        let mut starts: Vec<_> = made.take(STARTS).collect();
        let mut checked = starts.len();
        starts.extend(maker.rng.choose_multiple(samples, STARTS));
        for start in starts {
            match maker.walk(start, def) {
                Ok(changes) => checked += changes,
                Err((member, why)) => _ = failures.insert(format!("{} ({member})", def.name), why),
            }
        }
        if checked == 0 {
            failures.insert(def.name.into(), "no valid one was made: add one to tests/ir/".into());
        }
    }
    let report: String =
        failures.iter().map(|(what, why)| format!("=== {what}\n{why}\n")).collect();
    assert!(failures.is_empty(), "{} failed\n{report}", failures.len());
}
