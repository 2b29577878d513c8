//! Bytecode, written and read.

#[cfg(feature = "arith")]
mod carrying;
mod damage;
#[cfg(feature = "arith")]
mod encoding;
#[cfg(feature = "opt")]
mod files;
#[cfg(feature = "llvm")]
mod llvm;
#[cfg(feature = "opt")]
mod mutations;

use opgen_runtime::bytecode::{self, WriteOptions};
use opgen_runtime::text::{self, MAX_NESTING, PrintOptions};
use opgen_runtime::{Context, Operation, Result, dialects};

/// Some of most things that a file can hold.
const SAMPLE: &str = r#"
    %a = "t.make"() {wide = -5 : i130, half = 1.5 : f16, bits = dense<[true, false, true]> : tensor<3xi1>,
                     weights = dense_resource<w> : tensor<2xi8>, names = dense<["a", "b"]> : tensor<2x!t.string>,
                     at = @a::@b, sizes = array<i16: 1, 2>, sparse = sparse<[[1]], [2.0]> : tensor<4xf32>}
        : () -> memref<?x4xf32, strided<[4, 1]>, 2> loc(callsite("f"("a":1:2) at fused<"why">["b":3:4 to 5:6]))
    "t.graph"(%a) <{kind = distinct[0]<"x">}> ({
      "t.br"(%later)[^next] : (vector<[4]xi1>) -> ()
    ^next(%b: tuple<i1, complex<f64>>):
      %later = "t.use"(%a, %b, %a) : (memref<?x4xf32, strided<[4, 1]>, 2>, tuple<i1, complex<f64>>,
                                     memref<?x4xf32, strided<[4, 1]>, 2>) -> vector<[4]xi1>
    }, {}) : (memref<?x4xf32, strided<[4, 1]>, 2>) -> ()
    module @inner {}
    {-# dialect_resources: {builtin: {w: "0x400000000102"}},
        external_resources: {tool: {on: true, name: "x", data: "0x0800000001"}} #-}
"#;

fn context() -> Context {
    let mut cx = Context::new();
    cx.allow_unregistered_dialects(true);
    dialects::register_all(&mut cx);
    cx
}

fn show(cx: &Context, op: Operation) -> String {
    op.to_text(cx, PrintOptions::new().generic(true).debug_info(true))
}

fn write(source: &str, version: u64) -> Result<Vec<u8>> {
    let mut cx = context();
    text::parse_module_unverified(&mut cx, source)?
        .to_bytecode(&cx, WriteOptions::new().version(version))
}

fn read(bytes: &[u8]) -> Result<String> {
    let mut cx = context();
    bytecode::read_module_unverified(&mut cx, "a.mlirbc", bytes).map(|module| show(&cx, module))
}

fn assert_survives(source: &str) {
    let mut cx = context();
    let module = text::parse_module_unverified(&mut cx, source).unwrap();
    assert_eq!(read(&write(source, bytecode::VERSION).unwrap()).unwrap(), show(&cx, module));
}

/// A number below 128.
const fn small(number: u8) -> u8 {
    number << 1 | 1
}

/// A file of version 3 with the operations `t.d` and `t.u`, the type `index`, and `attribute` of the dialect `dialect`,
/// which is `t` or `builtin`. `operations` are all numbers, but for those of 128 and more, which stand for single bytes.
fn handmade(dialect: u8, attribute: &[u8], operations: &[u8]) -> Vec<u8> {
    let numbers = |numbers: &[u8]| {
        numbers.iter().map(|&it| it.checked_sub(128).unwrap_or(small(it))).collect()
    };
    let sections: [Vec<u8>; 5] = [
        [numbers(&[4, 8, 2, 2, 2]), b"t\0d\0u\0builtin\0".into()].concat(),
        numbers(&[2, 0, 6, 0, 2, 1, 2]),
        numbers(&[attribute, &[1]].concat()),
        numbers(&[1, 1, dialect, 1, (attribute.len() as u8) << 1 | 1, 1, 1, 3]),
        numbers(operations),
    ];
    let mut file = b"ML\xEFR\x07hand\0".to_vec();
    for (id, section) in (0..).zip(sections) {
        file.extend([id, small(section.len() as u8)].into_iter().chain(section));
    }
    file
}

#[test]
fn everything_in_a_file_survives() {
    assert_survives(SAMPLE);
}

#[test]
fn elements_of_no_bits_survive() {
    assert_survives(
        r#""t.a"() {a = array<i0: 0, 0, 0>, b = dense<0> : tensor<3xi0>, c = 0 : i0} : () -> ()"#,
    );
}

#[test]
fn an_old_version_says_what_it_cannot_hold() {
    let mut cx = context();
    let module =
        text::parse_module(&mut cx, r#""t.a"() <{x}> : () -> ()  "t.a"() <{y}> : () -> ()"#)
            .unwrap();
    module.to_bytecode(&cx, WriteOptions::new().version(4)).unwrap();
    let reports: Vec<_> = cx.take_reports().iter().map(ToString::to_string).collect();
    assert_eq!(
        reports,
        ["<string>:1:1: warning: each 't.a' loses its properties in bytecode version 4"]
    );
    let error = write("", 7).unwrap_err();
    assert_eq!(error.message(), "unsupported version requested 7, must be in range [0, 6]");
}

#[test]
#[cfg(feature = "llvm")]
fn an_old_version_refuses_to_lose_a_property() {
    let source = "%0 = llvm.mlir.zero : i8  %1 = llvm.add %0, %0 overflow<nsw> : i8";
    assert_eq!(
        write(source, 4).unwrap_err().message(),
        "'llvm.add' op has the property 'overflowFlags', which bytecode version 4 cannot hold; it needs version 5"
    );
    assert!(write(source, 5).is_ok() && write(&source.replace("overflow<nsw>", ""), 4).is_ok());
}

#[test]
fn text_entries_keep_distinct_attributes_and_resources() {
    assert_survives(
        r#""t.a"() {a = #t.x<distinct[0]<>>, b = #t.y<distinct[1]<>, distinct[0]<>>, c = distinct[1]<>,
                    d = #t.z<dense_resource<w> : tensor<1xi8>>} : () -> ()
           {-# dialect_resources: {builtin: {w: "0x0100000007"}} #-}"#,
    );
}

#[test]
fn a_blob_is_aligned_in_the_file() {
    let bytes =
        write(r#"{-# external_resources: {t: {a: "0x01000000AA", b: "0x00010000BBCCDD"}} #-}"#, 6)
            .unwrap();
    let offset = bytes.windows(3).position(|window| window == [0xBB, 0xCC, 0xDD]).unwrap();
    assert_eq!(offset % 256, 0);
}

#[test]
fn nesting_to_the_limit_survives() {
    let depth = MAX_NESTING - 1;
    assert_survives(&format!(
        "\"t.a\"() {{a = {}1{}}} : () -> ()",
        "[".repeat(depth - 1),
        "]".repeat(depth - 1)
    ));
    let calls = "callsite(\"f\":1:1 at ".repeat(depth) + "unknown" + &")".repeat(depth);
    assert_survives(&format!("\"t.a\"() : () -> () loc({calls})"));
    assert_survives(&format!("{}{}", "\"t.a\"() ({".repeat(depth), "}) : () -> ()".repeat(depth)));
}

/// The operand of each use of the first result in `module`.
fn uses(cx: &Context, module: Operation) -> Vec<usize> {
    let value = module.walk(cx).find_map(|op| op.results(cx).first()).unwrap();
    value.uses(cx).iter().map(|used| used.index()).collect()
}

#[test]
fn a_cycle_of_three_uses_is_read_as_the_format_describes_it() {
    // The uses are counted from the last. The first goes to place 1 of a list that has the newest first, the second to
    // place 2 and the third to place 0. So the list starts with the operands 5, 7 and 6.
    let (pairs, whole) =
        ([13, 1, 0, 2, 1, 0, 2].as_slice(), [16, 1, 2, 0, 3, 4, 5, 6, 7].as_slice());
    for order in [pairs, whole] {
        let start = [2, 1, 128 + 16, 0, 2, 1, 1, 4, 0, 128 + 34, 0, 1, 0];
        let file = handmade(1, &[15], &[&start, order, &[1, 128 + 4, 0, 8], &[0; 8]].concat());
        let mut cx = context();
        let module = *bytecode::read_module(&mut cx, "a.mlirbc", &file).unwrap();
        assert_eq!(uses(&cx, module), [0, 1, 2, 3, 4, 6, 7, 5]);

        let again = module.to_bytecode(&cx, WriteOptions::new()).unwrap();
        let module = *bytecode::read_module(&mut cx, "b.mlirbc", &again).unwrap();
        assert_eq!(uses(&cx, module), [0, 1, 2, 3, 4, 6, 7, 5]);
    }
}

#[test]
fn an_operation_that_does_not_stand_alone_is_refused() {
    let mut cx = context();
    let source = r#"%a = "t.a"() : () -> i1  "t.b"() ({ "t.c"(%a) : (i1) -> () }) : () -> ()"#;
    let module = text::parse_module(&mut cx, source).unwrap();
    let refusal =
        |op: Operation| op.to_bytecode(&cx, WriteOptions::new()).unwrap_err().message().to_owned();
    assert_eq!(
        module.walk(&cx).skip(1).take(2).map(refusal).collect::<Vec<_>>(),
        [
            "'t.a' op has results, so it cannot be the outermost in bytecode",
            "'t.c' op uses a value that is out of its reach",
        ]
    );
}
