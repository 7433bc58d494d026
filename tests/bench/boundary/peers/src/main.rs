//! The boundary benchmark on Claret and its peers, in one run: `cargo run --release`, in this folder.
//!
//! .NET is left out unless `DOTNET_ROOT` names the folder of a .NET 10 SDK.

#[path = "../../on_claret.rs"]
mod on_claret;
mod on_dotnet;
mod on_luau;
mod on_rhai;
#[path = "../../table.rs"]
mod table;

/// The host's type, where the peer lets the host keep it.
#[derive(Clone)]
#[repr(C)]
struct Entity {
    id: i32,
    x: f32,
    y: f32,
    vx: f32,
    vy: f32,
    hp: i32,
    name: String,
}

fn entities() -> impl Iterator<Item = Entity> {
    let entity = |id| Entity { id, x: id as f32, y: 10.0, vx: 1.0, vy: 0.0, hp: 100, name: format!("entity {id}") };
    (0..table::ENTITIES as i32).map(entity)
}

#[derive(Clone)]
struct Resource(u64);

impl Drop for Resource {
    fn drop(&mut self) {
        std::hint::black_box(self.0);
    }
}

fn main() -> anyhow::Result<()> {
    let mut table = table::Table::default();
    on_claret::measure(table.column("Claret"))?;
    on_luau::measure(table.column("Luau JIT"))?;
    on_rhai::measure(table.column("Rhai")).map_err(|error| anyhow::anyhow!("{error}"))?;
    if let Some(root) = std::env::var_os("DOTNET_ROOT") {
        on_dotnet::measure(table.column(".NET 10"), root.as_ref())?;
    }
    print!("{table}");
    Ok(())
}
