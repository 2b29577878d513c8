//! The short examples of `docs/threads.md` and `docs/bytecode.md`.

use opgen_runtime::{Context, Operation, Result, text};

fn sample() -> Result<(Context, Operation, Vec<Operation>)> {
    let mut cx = Context::new();
    cx.allow_unregistered_dialects(true);
    let text = r#"module { "toy.nop"() : () -> ()  "toy.work"() : () -> () } module {}"#;
    let module = Operation::from(text::parse_module(&mut cx, text)?);
    let functions = module.region(&cx, 0).operations(&cx).collect();
    Ok((cx, module, functions))
}

#[test]
fn threads_read_and_then_change() -> Result {
    let (mut cx, _, functions) = sample()?;
    let sizes: Vec<usize> = std::thread::scope(|scope| {
        let cx = &cx;
        let count = |op: Operation| scope.spawn(move || op.walk(cx).count());
        let threads: Vec<_> = functions.iter().copied().map(count).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    assert_eq!(sizes, [3, 1]);

    let erased: Vec<usize> = cx.for_each_isolated(&functions, |cx, function| {
        let dead: Vec<_> = function.walk(cx).filter(|op| op.name(cx) == "toy.nop").collect();
        dead.iter().for_each(|op| op.erase(cx));
        dead.len()
    });
    assert_eq!(erased, [1, 0]);
    Ok(())
}

#[test]
fn bytecode_goes_there_and_back() -> Result {
    let (mut cx, module, _) = sample()?;

    use opgen_runtime::bytecode::{self, WriteOptions};

    let bytes = module.to_bytecode(&cx, WriteOptions::new())?;
    let again = bytecode::read_module(&mut cx, "demo.mlirbc", &bytes)?;
    assert_eq!(again.display(&cx).to_string(), module.display(&cx).to_string());
    Ok(())
}
