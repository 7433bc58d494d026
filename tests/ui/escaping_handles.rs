use claret::prelude::*;

fn out_of_the_runtime(runtime: &Runtime) {
    let _ = runtime.enter(|cx| cx.string("escapes"));
}

fn out_of_a_scope(cx: &mut Context) {
    let mut kept = None;
    cx.scope(|cx| kept = cx.string("escapes").ok());
}

fn a_slice_across_a_collection(cx: &mut Context, array: Local<Array<u8>>) {
    let slice = array.as_slice(cx);
    let _ = cx.collect_garbage();
    drop(slice);
}

fn main() {}
