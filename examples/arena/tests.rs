//! Edits and breaks scripts in the middle of a game. `outputs.rs` checks the headless run.

#![allow(dead_code, reason = "the screen's half of these modules is not used here")]

mod actor;
mod api;
mod cell;
mod game;
mod world;

use std::time::Duration;

use claret::Sources;
use game::Game;

const EMPEROR: &str = "global using Game;
class Emperor : IBrain
{
    int frames;

    public IEnumerable<int> Live(Creature me)
    {
        if (frames == 0) me.Summon(new Pet(), new Cell(Creature.Width / 2 + 1, Creature.Height / 2), 2);
        for (; ; ) { Console.WriteLine($\"frame {++frames}\"); yield return 1; }
    }
}";

/// The sources of a game whose one creature lives by this code, which is on line 2 of `Pet.cs`.
fn with_pet(life: &str) -> claret::Result<Sources> {
    let pet = format!("class Pet : IBrain {{ int age; public IEnumerable<int> Live(Creature me) {{\n{life} }} }}");
    Ok(Sources::new().text("Emperor.cs", EMPEROR).text("Pet.cs", pet))
}

fn start(life: &str) -> Game {
    let mut game = Game::new(Duration::from_secs(2)).unwrap();
    game.load(with_pet(life));
    assert!(game.load_error.is_none(), "{:?}", game.load_error);
    game
}

/// Plays some frames, and returns what was printed in the last.
fn play(game: &mut Game, frames: u32) -> Vec<String> {
    for _ in 0..frames {
        game.news.clear();
        game.tick().unwrap();
    }
    game.news.iter().cloned().collect()
}

#[test]
fn a_reload_keeps_fields_and_runs_the_new_code() {
    let mut game = start("for (; ; ) { age++; yield return 1; }");
    play(&mut game, 5);
    game.load(with_pet("for (; ; ) { Console.WriteLine($\"age {++age}\"); yield return 1; }"));
    assert_eq!(play(&mut game, 1), ["frame 6", "age 6"]);
}

#[test]
fn the_old_scripts_go_on_until_the_new_ones_compile() {
    let mut game = start("yield return 100;");
    game.load(with_pet("yield return oops;"));
    assert!(game.load_error.as_ref().unwrap().to_string().contains("CS0103"));
    assert_eq!(play(&mut game, 3), ["frame 3"]);
    game.load(with_pet("yield return 100;"));
    assert!(game.load_error.is_none());
}

#[test]
fn a_fault_stops_one_species_until_it_is_mended() {
    for (life, cause) in [
        ("yield return 1 / age;", "System.DivideByZeroException"),
        ("while (age == 0) { } yield break;", "time limit"),
        ("int Down(int n) => Down(n + 1) + 1; yield return Down(0);", "stack limit"),
        ("var all = new List<byte[]>(); while (age == 0) all.Add(new byte[1 << 20]); yield break;", "memory limit"),
    ] {
        let mut game = start(life);
        assert_eq!(play(&mut game, 4), ["frame 4"], "{life}");
        let faults: Vec<_> = game.faults().collect();
        assert!(matches!(&faults[..], [it] if it.contains(cause) && it.ends_with("(Pet.cs:2)")), "{faults:?}");

        game.load(with_pet("Console.WriteLine(\"mended\"); yield return 100;"));
        assert_eq!(play(&mut game, 1), ["frame 5", "mended"]);
        assert_eq!(game.faults().count(), 0);
    }
}

#[test]
fn events_reach_only_the_handlers_of_the_latest_version() {
    let life = |version: u32| {
        format!(
            "me.Hurt += damage => Console.WriteLine($\"hurt {version}\");
            me.Died += () => Console.WriteLine($\"died {version} at {{me.Hp}}\");
            yield return 100;"
        )
    };
    let mut game = start(&life(1));
    play(&mut game, 2);
    game.world().swing();
    assert_eq!(play(&mut game, 1), ["hurt 1", "frame 3"]);
    game.load(with_pet(&life(2)));
    play(&mut game, 20);
    game.world().swing();
    assert_eq!(play(&mut game, 1), ["died 2 at 0", "frame 24"]);
    assert_eq!(game.world().in_play().count(), 0);
}

#[test]
fn the_scripts_check_against_the_declarations_alone() {
    let folder = tempfile::tempdir().unwrap();
    start("yield break;").runtime.write_editor_project(&folder).unwrap();
    let scripts = Sources::new().path(concat!(env!("CARGO_MANIFEST_DIR"), "/arena/scripts")).unwrap();
    let sources = scripts.with_host_declarations().path(&folder).unwrap();
    assert_eq!(claret::Runtime::new().unwrap().check(sources).unwrap().to_string(), "");
}
