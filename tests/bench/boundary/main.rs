//! Times the crossings between Rust and scripts: `cargo bench -p claret-tests --bench boundary`.
//!
//! The package in `peers` does the same work on Luau, Rhai and hosted .NET, in the same run as Claret.

mod on_claret;
mod table;

fn main() -> claret::Result<()> {
    let mut table = table::Table::default();
    on_claret::measure(table.column("Claret"))?;
    print!("{table}");
    Ok(())
}
