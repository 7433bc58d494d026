//! `claret run`.

use claret::{Grant, Result, Runtime, RuntimeBuilder, Sources};

use crate::arguments::Run;

pub fn run(options: Run) -> Result<u8> {
    let sources = Sources::new().require_entry_point();
    let sources = options.sources.read(if options.debug { sources.define("DEBUG") } else { sources })?;
    // The process is about to end, which frees everything sooner than dropping would.
    let runtime = std::mem::ManuallyDrop::new(configure(&options).build()?);
    let arguments: Vec<_> = options.arguments.iter().map(String::as_str).collect();
    let status = runtime.enter(|cx| cx.compile(sources)?.run(cx, &arguments))?;
    // As on any Unix, only the low byte reaches the caller.
    Ok(status as u8)
}

fn configure(options: &Run) -> RuntimeBuilder {
    let program = options.sources.paths.iter().take(1).map(|path| path.display().to_string());
    let mut builder = Runtime::builder()
        .debug(options.debug)
        .vectors(options.vectors.into())
        .timeout(options.timeout)
        .gc_stress(options.gc_stress.unwrap_or(0))
        .perf_map(options.perf_map)
        .command_line(program.chain(options.arguments.iter().cloned()));
    if !options.sandbox {
        builder = Grant::ALL.into_iter().fold(builder.max_heap(None), RuntimeBuilder::grant);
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
