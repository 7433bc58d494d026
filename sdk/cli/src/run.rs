//! `claret run`.

use std::thread;
use std::time::Duration;

use claret::{Grant, Result, Runtime, RuntimeBuilder, Sources, Stop, Watcher};

use crate::arguments::Run;

/// An interrupt ends only a call that is in progress, so it is repeated until the run has ended.
const INTERRUPT_INTERVAL: Duration = Duration::from_millis(5);

pub fn run(options: &Run) -> Result<u8> {
    let sources = Sources::new().require_entry_point();
    let sources = if options.debug { sources.define("DEBUG") } else { sources };
    if options.watch {
        return watch(options, Watcher::new(options.sources.with_options(sources), &options.sources.paths));
    }
    if let Some(stray) = options.sources.paths.iter().skip(1).find(|path| path.extension().is_none() && !path.exists())
    {
        crate::complain(&format!("help: to pass `{}` to the script, put `--` before it", stray.display()));
    }
    // The process is about to end, which frees everything sooner than dropping would.
    let runtime = std::mem::ManuallyDrop::new(configure(options).build()?);
    // As on any Unix, only the low byte reaches the caller.
    execute(&runtime, options.sources.read(sources)?, options).map(|status| status as u8)
}

fn execute(runtime: &Runtime, sources: Sources, options: &Run) -> Result<i32> {
    let arguments: Vec<_> = options.arguments.iter().map(String::as_str).collect();
    runtime.enter(|cx| cx.compile(sources)?.run(cx, &arguments))
}

/// Runs each version in a new runtime, and interrupts it when there is another. It ends only by a signal or an error.
fn watch(options: &Run, mut watcher: Watcher) -> Result<u8> {
    let mut version = Ok(watcher.wait()?);
    loop {
        let runtime = configure(options).build()?;
        version = thread::scope(|scope| {
            let running = scope.spawn(|| match version.and_then(|sources| execute(&runtime, sources, options)) {
                Err(error) if error.stop() != Some(Stop::Interrupted) => _ = crate::report(&error),
                _ => {}
            });
            let next = watcher.wait();
            while !running.is_finished() {
                runtime.interrupter().interrupt();
                thread::sleep(INTERRUPT_INTERVAL);
            }
            crate::complain("-- the sources changed; starting again");
            next
        });
    }
}

/// Like any interpreter, the command lets a script do whatever its user can.
#[allow(unsafe_code)]
pub fn trusting(builder: RuntimeBuilder) -> RuntimeBuilder {
    // SAFETY: the user chose to run the script without a sandbox, as they might any program.
    unsafe { Grant::ALL.into_iter().fold(builder.max_heap(None), RuntimeBuilder::grant).allow_native_libraries() }
}

fn configure(options: &Run) -> RuntimeBuilder {
    let program = options.sources.paths.iter().take(1).map(|path| path.display().to_string());
    let mut builder = Runtime::builder()
        .debug(options.debug)
        .vectors(options.vectors.into())
        .timeout(options.timeout)
        .compile_timeout(options.timeout)
        .gc_stress(options.gc_stress.unwrap_or(0))
        .perf_map(options.perf_map)
        .command_line(program.chain(options.arguments.iter().cloned()));
    if !options.sandbox {
        builder = trusting(builder);
    }
    if let Some(bytes) = options.max_heap {
        builder = builder.max_heap(bytes);
    }
    if options.optimize {
        builder = builder.optimize_eagerly();
    }
    if options.gc_server {
        builder = builder.heap(|heap| heap.mode = claret::CollectorMode::Server { workers: None });
    }
    if let Some(target) = options.gc_pause_target {
        builder = builder.heap(|heap| heap.pause_target = target);
    }
    if options.gc_log {
        builder = builder.on_collection(|event| crate::complain(&event.to_string()));
    }
    builder
}
