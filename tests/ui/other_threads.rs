use claret::prelude::*;

fn to_another_thread(text: Local<String>) {
    std::thread::scope(|scope| drop(scope.spawn(move || text.to_string())));
}

fn while_others_collect(cx: &mut Context, text: Local<String>) {
    cx.blocking(move || text.to_string());
}

fn main() {}
