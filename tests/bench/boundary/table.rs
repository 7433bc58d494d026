//! The rows of the benchmark, how each is timed, and the table of results.

use std::collections::BTreeMap;
use std::fmt;
use std::time::{Duration, Instant};

pub const ENTITIES: usize = 10_000;
pub const BUFFER_LENGTH: usize = 4096;
pub const TEXT: &str = "thirty-two bytes of plain ASCII.";

const RUNS: usize = 8;
/// A run repeats its work until it takes at least this long, by when a tiered compiler has settled.
const SHORTEST_RUN: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Row {
    Start,
    CallScript,
    CallHost,
    ScriptField,
    HostField,
    PrivateField,
    StringIn,
    StringOut,
    NativeObject,
    Handle,
    Frame,
    Buffer,
    Reload,
}

impl Row {
    /// Its title, and how many nanoseconds its unit is.
    fn describe(self) -> (&'static str, f64) {
        match self {
            Row::Start => ("New runtime, compile and run one line, cold, µs", 1e3),
            Row::CallScript => ("Host calls script `add(i32, i32)`, ns", 1.0),
            Row::CallHost => ("Script calls host `add`, ns", 1.0),
            Row::ScriptField => ("Script reads and writes a Rust type's field, ns", 1.0),
            Row::HostField => ("Host reads and writes a script object's field, ns", 1.0),
            Row::PrivateField => ("The same, for a private field through an accessor, ns", 1.0),
            Row::StringIn => ("32-byte string in, ns", 1.0),
            Row::StringOut => ("32-byte string out, ns", 1.0),
            Row::NativeObject => ("Make and collect a Rust-defined object that has `Drop`, ns", 1.0),
            Row::Handle => ("Make and drop a lasting handle, ns", 1.0),
            Row::Frame => ("Frame of 10,000 entities, µs", 1e3),
            Row::Buffer => ("`b[i] = b[i] * 0.5f + 1` on a host buffer, ns an element", BUFFER_LENGTH as f64),
            Row::Reload => ("Compile the frame's script and update one entity, µs", 1e3),
        }
    }
}

/// One runtime's times, in nanoseconds.
#[derive(Default)]
pub struct Column(BTreeMap<Row, f64>);

impl Column {
    /// Times something that happens once.
    pub fn once<T, E>(&mut self, row: Row, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let start = Instant::now();
        let result = work()?;
        self.0.insert(row, start.elapsed().as_nanos() as f64);
        Ok(result)
    }

    /// Keeps the best of several runs. `work` does the operation as many times as it is told.
    pub fn batches<E>(&mut self, row: Row, mut work: impl FnMut(i32) -> Result<(), E>) -> Result<(), E> {
        let mut run = |count| {
            let start = Instant::now();
            work(count).map(|()| start.elapsed())
        };
        // The first run pays for compiling.
        let mut count = run(1).map(|_| 1)?;
        while run(count)? < SHORTEST_RUN && count < 1 << 30 {
            count *= 2;
        }
        let best = (0..RUNS).try_fold(Duration::MAX, |best, _| run(count).map(|time| best.min(time)))?;
        self.0.insert(row, best.as_nanos() as f64 / f64::from(count));
        Ok(())
    }

    /// The same, with the loop in Rust. `work` is given the number of the turn.
    pub fn each<T, E>(&mut self, row: Row, mut work: impl FnMut(i32) -> Result<T, E>) -> Result<(), E> {
        self.batches(row, |count| {
            (0..count).try_for_each(|turn| work(turn).map(|result| drop(std::hint::black_box(result))))
        })
    }
}

#[derive(Default)]
pub struct Table(Vec<(&'static str, Column)>);

impl Table {
    pub fn column(&mut self, name: &'static str) -> &mut Column {
        &mut self.0.push_mut((name, Column::default())).1
    }
}

/// In Markdown, with the rows of the first column.
impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.0.iter().map(|(name, _)| *name).collect();
        writeln!(formatter, "| | {} |\n|---|{}", names.join(" | "), "--:|".repeat(names.len()))?;
        for row in self.0.iter().take(1).flat_map(|(_, column)| column.0.keys()) {
            let (title, unit) = row.describe();
            let show = |time: f64| format!("{:.*}", [1.0, 100.0].iter().filter(|&&bound| time < bound).count(), time);
            let cells: Vec<_> =
                self.0.iter().map(|(_, it)| it.0.get(row).map_or_else(String::new, |time| show(time / unit))).collect();
            writeln!(formatter, "| {title} | {} |", cells.join(" | "))?;
        }
        Ok(())
    }
}
