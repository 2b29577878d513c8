//! The IR's API, as a pass would use it.

use opgen_runtime::attributes::SymbolRefAttr;
use opgen_runtime::dialects::builtin::ModuleOp;
use opgen_runtime::interfaces::OpAsmOpInterface;
use opgen_runtime::text::{self, PrintOptions};
use opgen_runtime::{
    Attribute, Builder, Context, Identifier, InsertionPoint, Location, Mapping, Operation,
    OperationState, Region, Type, Value, View,
};

fn parse(text: &str) -> (Context, Operation) {
    let mut cx = Context::new();
    cx.allow_unregistered_dialects(true);
    let module = text::parse_module(&mut cx, text).unwrap();
    (cx, *module)
}

fn find(cx: &Context, root: Operation, name: &str) -> Operation {
    root.walk(cx).find(|op| op.name(cx) == name).unwrap()
}

fn names(cx: &Context, root: Operation) -> Vec<&str> {
    root.walk(cx).skip(1).map(|op| op.name(cx)).collect()
}

const PAIR: &str = r#"%a = "t.def"() : () -> i1  "t.use"(%a) : (i1) -> ()"#;

#[test]
fn handles_are_small_and_a_context_can_be_sent() {
    fn sendable<T: Send>() {}
    sendable::<Context>();
    assert_eq!(
        [
            size_of::<Option<Operation>>(),
            size_of::<Option<Value>>(),
            size_of::<opgen_runtime::Result>()
        ],
        [6, 6, 8]
    );
}

#[test]
fn a_view_verifies_everything_where_its_hook_is_in_scope() {
    use opgen_runtime::hooks::Verify;

    let cx = &mut Context::new();
    let module = ModuleOp::new(cx, Location::UNKNOWN);
    assert_eq!(module.display(cx).to_string(), "module {\n}");
    let state = OperationState::new(cx, "t.unknown", Location::UNKNOWN);
    Operation::create(cx, state).move_to(cx, InsertionPoint::End(module.body(cx)));
    assert_eq!((module.verify_op(cx).is_ok(), module.verify(cx).is_ok()), (true, false));
}

#[test]
fn one_operation_replaces_another() {
    let (mut cx, module) = parse(&format!(r#"%b = "t.other"() : () -> i1  {PAIR}"#));
    let [def, other, user] = ["t.def", "t.other", "t.use"].map(|name| find(&cx, module, name));
    def.replace_with_op(&mut cx, other);
    assert_eq!(user.operands(&cx), other.results(&cx));
    assert!(def.is_erased(&cx));
}

#[test]
fn blocks_move_to_the_end_of_another_region() {
    let (mut cx, module) =
        parse(r#""t.two"() ({ "t.a"() : () -> () }, { "t.b"() : () -> () }) : () -> ()"#);
    let &[first, second] = find(&cx, module, "t.two").regions(&cx) else { panic!() };
    first.move_blocks_into(&mut cx, second);
    assert!(first.is_empty(&cx));
    assert_eq!(names(&cx, module), ["t.two", "t.b", "t.a"]);
}

#[test]
fn a_builder_keeps_the_order_of_creation() {
    let (mut cx, module) = parse(PAIR);
    let def = find(&cx, module, "t.def");
    let mut builder = Builder::at(&mut cx, InsertionPoint::After(def));
    for name in ["t.one", "t.two"] {
        builder.create(builder.state(name));
    }
    assert_eq!(names(&cx, module), ["t.def", "t.one", "t.two", "t.use"]);
}

#[test]
fn order_survives_many_insertions_at_one_place() {
    let (mut cx, module) = parse(PAIR);
    let (def, user) = (find(&cx, module, "t.def"), find(&cx, module, "t.use"));
    let mut next = user;
    for _ in 0..100 {
        let op = def.deep_clone(&mut cx);
        op.move_to(&mut cx, InsertionPoint::After(def));
        assert!(def.is_before(&cx, op) && op.is_before(&cx, next));
        next = op;
    }
}

#[test]
#[should_panic = "this operation was erased"]
fn a_stale_handle_does_not_name_the_next_occupant() {
    let (mut cx, module) = parse(PAIR);
    let user = find(&cx, module, "t.use");
    user.erase(&mut cx);
    find(&cx, module, "t.def").deep_clone(&mut cx);
    user.name(&cx);
}

#[test]
#[should_panic = "cannot erase 't.def' while its result is still used"]
fn a_used_operation_cannot_be_erased() {
    let (mut cx, module) = parse(PAIR);
    find(&cx, module, "t.def").erase(&mut cx);
}

#[test]
fn results_can_be_swapped() {
    let (mut cx, module) =
        parse(r#"%a:2 = "t.def"() : () -> (i1, i1)  "t.use"(%a#0, %a#1) : (i1, i1) -> ()"#);
    let def = find(&cx, module, "t.def");
    let swapped = [def.result(&cx, 1), def.result(&cx, 0)];
    def.replace_all_uses_with(&mut cx, &swapped);
    assert_eq!(find(&cx, module, "t.use").operands(&cx), swapped);
}

#[test]
fn a_cloned_region_has_its_own_blocks_and_the_mapped_outer_values() {
    let (mut cx, module) = parse(
        r#"%a:2 = "t.def"() : () -> (i1, i1)
           "t.holder"() ({ "t.branch"(%a#0)[^next] : (i1) -> ()  ^next: "t.end"() : () -> () }, {}) : () -> ()"#,
    );
    let (def, holder) = (find(&cx, module, "t.def"), find(&cx, module, "t.holder"));
    let (source, target) = (holder.region(&cx, 0), holder.region(&cx, 1));
    let mut mapping = Mapping::new();
    mapping.map_value(def.result(&cx, 0), def.result(&cx, 1));
    source.clone_blocks_into(&mut cx, target, &mut mapping);
    source.clear(&mut cx);
    let branch = find(&cx, module, "t.branch");
    assert_eq!(branch.display(&cx).to_string(), r#""t.branch"(%0#1)[^bb1] : (i1) -> ()"#);
    assert_eq!(branch.successors(&cx), &target.blocks(&cx)[1..]);
    module.verify(&cx).unwrap();
}

#[test]
fn symbols_resolve_from_the_nearest_table() {
    let (cx, module) = parse(
        r#"module @outer { module @inner { "t.leaf"() {sym_name = "leaf"} : () -> () } }
           "t.user"() : () -> ()
           "t.holder"() ({ "t.hidden"() : () -> () }) : () -> ()"#,
    );
    let [outer, inner, leaf] = ["outer", "inner", "leaf"].map(|name| Identifier::new(&cx, name));
    let resolve = |from, root, nested: &[_]| {
        find(&cx, module, from).resolve_symbol(&cx, SymbolRefAttr::new(&cx, root, nested))
    };
    assert_eq!(resolve("t.user", outer, &[inner, leaf]), Some(find(&cx, module, "t.leaf")));
    assert_eq!(resolve("t.user", inner, &[]), None);
    assert_eq!(resolve("t.leaf", outer, &[]), None);
    assert_eq!(resolve("t.hidden", outer, &[]), None);
}

#[test]
fn invalid_ir_prints_in_generic_form() {
    let (mut cx, module) = parse("module @m {}");
    assert_eq!(module.display(&cx).to_string(), "module @m {\n}");
    let unit = Attribute::parse(&cx, "unit").unwrap();
    module.set_attribute(&mut cx, "sym_name", unit);
    assert!(module.display(&cx).to_string().starts_with(r#""builtin.module"() <{sym_name}> ({"#));
}

#[test]
fn a_local_scope_numbers_from_the_closest_isolated_operation() {
    let (cx, module) =
        parse(r#"%a = "t.outer"() : () -> i1  module { %b = "t.inner"() : () -> i1 }"#);
    let text = |options| find(&cx, module, "t.inner").to_text(&cx, options);
    assert_eq!(text(PrintOptions::new()), r#"%1 = "t.inner"() : () -> i1"#);
    assert_eq!(text(PrintOptions::new().local_scope(true)), r#"%0 = "t.inner"() : () -> i1"#);
}

#[test]
fn text_after_a_type_is_refused() {
    let cx = Context::new();
    assert_eq!(Type::parse(&cx, " index "), Ok(Type::index(&cx)));
    assert_eq!(
        Type::parse(&cx, "i1 i2").unwrap_err().to_string(),
        "<string>:1:4: error: found trailing characters: 'i2'"
    );
}

#[derive(Clone, Copy)]
struct Named(Operation);

impl From<Named> for Operation {
    fn from(view: Named) -> Self {
        view.0
    }
}

impl View for Named {
    type Handle = Operation;

    fn cast_from(cx: &Context, op: Operation) -> Option<Self> {
        (op.name(cx) == "t.named").then_some(Self(op))
    }
}

impl OpAsmOpInterface for Named {
    fn result_names(&self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        name(self.0.result(cx, 1), "2 é");
    }

    fn block_argument_names(
        &self,
        cx: &Context,
        region: Region,
        name: &mut dyn FnMut(Value, &str),
    ) {
        name(region.arguments(cx)[1], "arg0");
    }

    fn block_names(&self, cx: &Context, name: &mut dyn FnMut(opgen_runtime::Block, &str)) {
        name(self.0.region(cx, 0).blocks(cx)[0], "body");
    }
}

#[test]
fn suggested_names_are_cleaned_and_made_unique() {
    let op = r#""t.named"() ({ ^a(%x: i1, %y: i1): }) : () -> (i1, i1, i1)"#;
    let (mut cx, module) = parse(&op.repeat(2));
    let last = module.walk(&cx).last().unwrap();
    assert!(last.interface::<dyn OpAsmOpInterface>(&cx).is_none());
    cx.attach::<dyn OpAsmOpInterface, Named>();
    assert_eq!(
        last.display(&cx).to_string(),
        "%1, %_2_C3A9_0:2 = \"t.named\"() ({\n^body(%arg0_1: i1, %arg0: i1):\n}) : () -> (i1, i1, i1)"
    );
}

#[test]
fn a_large_symbol_table_follows_renaming() {
    let (mut cx, module) =
        parse(&(0..20).map(|n| format!("module @m{n} {{}}")).collect::<String>());
    let [first, last] = ["m0", "m19"].map(|name| module.lookup_symbol(&cx, name).unwrap());
    let name = last.attribute(&cx, "sym_name").unwrap();
    first.set_attribute(&mut cx, "sym_name", name);
    assert_eq!(
        [module.lookup_symbol(&cx, "m0"), module.lookup_symbol(&cx, "m19")],
        [None, Some(first)]
    );
    first.erase(&mut cx);
    assert_eq!(module.lookup_symbol(&cx, "m19"), Some(last));
}
