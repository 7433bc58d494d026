//! Deep and endless programs, compiled and run by a host whose own thread has little stack.

use claret::Stop;
use claret::prelude::*;

use crate::STACK_BYTES;
use crate::extremes::{NESTINGS, TYPE_NESTINGS, nested};

fn on_small_stack(host: fn() -> claret::Result<()>) {
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(host).expect("a thread starts");
    thread.join().expect("the host does not panic").expect("the host's calls succeed");
}

#[test]
fn deeply_nested_programs_run() {
    on_small_stack(|| {
        let runtime = Runtime::new()?;
        let code = NESTINGS.iter().map(|nesting| nested(*nesting, 100));
        for text in code.chain(TYPE_NESTINGS.iter().map(|nesting| nested(*nesting, 90))) {
            let script = runtime.compile(format!("args = []; {text}"))?;
            let status = runtime.enter(|cx| script.run(cx, &[]));
            assert!(matches!(status, Ok(0)), "{}...: {status:?}", &text[..60]);
        }
        Ok(())
    });
}

#[test]
fn endless_recursion_through_the_host_is_an_error() {
    on_small_stack(|| {
        let call = |cx: &mut Context, action: Local<Func<()>>| action.call(cx, ());
        let runtime = Runtime::builder().function("Call", call).build()?;
        let (endless, finite) =
            (runtime.compile("Again(); void Again() => Host.Call(Again);")?, runtime.compile("return 7;")?);
        runtime.enter(|cx| {
            assert_eq!(endless.run(cx, &[]).expect_err("it has no end").stop(), Some(Stop::Stack));
            finite.run(cx, &[]).map(|status| assert_eq!(status, 7))
        })
    });
}
