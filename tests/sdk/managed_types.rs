//! Rust types, as scripts use them.

use std::fmt;
use std::ops::{Add, Neg};

use claret::prelude::*;

use crate::{Drops, assert_fails_with, call, thrown, with_script};

#[managed(namespace = "Game")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
pub enum Team {
    Red = 1,
    #[managed(name = "Azure")]
    Blue = 200,
}

#[managed(value, namespace = "Game")]
#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    pub x: i16,
    pub y: f64,
}

#[managed]
impl Point {
    pub const UNIT: Point = Point { x: 1, y: 1.0 };

    #[constructor]
    pub fn new(x: i16, y: f64) -> Self {
        Self { x, y }
    }

    pub fn sum(self) -> f64 {
        f64::from(self.x) + self.y
    }

    pub fn flip(&mut self) {
        *self = -*self;
    }
}

#[managed]
impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self::Output {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

#[managed]
impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

#[managed]
impl PartialEq for Point {
    fn eq(&self, other: &Self) -> bool {
        self.x == other.x
    }
}

#[managed]
impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "<{}|{}>", self.x, self.y)
    }
}

/// A fighter, with <b>hit points</b> & more.
#[managed(open, namespace = "Game")]
pub struct Unit {
    /// How much damage it can still take.
    pub hit_points: i32,
    pub alive: bool,
    pub team: Team,
    pub place: Point,
    pub scores: [u16; 3],
    #[managed(readonly, name = "ID")]
    pub id: u64,
    pub name: String,
    pub tags: Vec<String>,
    pub friend: Ref<Unit>,
    pub title: Ref<String>,
    pub loot: Ref<Array<i32>>,
    armour: i32,
}

#[managed]
impl Unit {
    pub const MAX_LEVEL: i32 = -60;
    pub const MOTTO: &'static str = "on \"we\" go\u{2026}";
    pub const HOME: Team = Team::Blue;
    pub const REACH: f32 = 1.5;

    #[constructor]
    pub fn new(name: &str) -> Self {
        Self {
            hit_points: 10,
            alive: true,
            team: Team::Red,
            place: Point::UNIT,
            scores: [1, 2, 3],
            id: u64::MAX,
            name: name.to_owned(),
            tags: Vec::new(),
            friend: Ref::NULL,
            title: Ref::NULL,
            loot: Ref::NULL,
            armour: 2,
        }
    }

    #[constructor]
    pub fn numbered(number: i32) -> Self {
        Self::new(&format!("#{number}"))
    }

    /// Takes damage.
    pub fn hit(&mut self, base: i32) {
        self.hit_points -= base - self.armour;
    }

    #[getter]
    pub fn armour(&self) -> i32 {
        self.armour
    }

    #[setter]
    pub fn set_armour(&mut self, armour: i32) -> Result<()> {
        self.armour =
            Some(armour).filter(|&it| it >= 0).ok_or(Error::throw("System.ArgumentOutOfRangeException", "negative"))?;
        Ok(())
    }

    #[getter]
    pub fn population() -> i32 {
        3
    }

    #[indexer]
    pub fn tag(&self, index: i32) -> Option<&str> {
        self.tags.get(index as usize).map(String::as_str)
    }

    #[indexer]
    pub fn set_tag(&mut self, index: i32, tag: String) {
        self.tags.insert(index as usize, tag);
    }

    #[overridable]
    pub fn greet(&self, whom: &str) -> String {
        format!("{} greets {whom}", self.name)
    }

    pub fn befriend<'s>(this: Local<'s, Self>, cx: &mut Context<'s>, name: &str) -> Result<Local<'s, Unit>> {
        let friend = cx.alloc(Unit::new(name))?;
        this.set_friend(cx, friend)?;
        Ok(friend)
    }

    #[managed(skip)]
    pub fn only_for_rust(&self) -> std::time::Duration {
        std::time::Duration::ZERO
    }
}

#[managed(namespace = "Game")]
pub trait Judge {
    fn score(&self, cx: &mut Context, unit: Local<Unit>, weights: &[f32]) -> Result<f32>;

    fn approves(&self, cx: &mut Context, unit: Local<Unit>) -> Result<bool> {
        Ok(self.score(cx, unit, &[1.0])? > 0.0)
    }
}

#[managed(namespace = "Game")]
pub struct Strict {
    pub bar: f32,
}

#[managed]
impl Judge for Strict {
    fn score(&self, cx: &mut Context, unit: Local<Unit>, weights: &[f32]) -> Result<f32> {
        Ok(unit.hit_points(cx)? as f32 * weights[0] - self.bar)
    }
}

/// A type of another crate, wrapped.
#[managed(name = "Queue")]
pub struct Wrapped(#[native] std::collections::VecDeque<i32>);

#[managed]
impl Wrapped {
    #[constructor]
    fn new() -> Self {
        Self(Default::default())
    }

    pub fn rotate(&mut self, item: i32) -> Option<i32> {
        self.0.push_back(item);
        (self.0.len() > 1).then(|| self.0.pop_front())?
    }
}

pub fn everything(builder: claret::RuntimeBuilder) -> claret::RuntimeBuilder {
    builder.register::<Strict>().register::<Wrapped>()
}

/// Checks what C# statements return.
#[track_caller]
fn check(statements: &str, expected: &str) {
    let source = format!("using Game; static class T {{ public static object Run() {{ {statements} }} }}");
    with_script(everything, &source, |cx, script| {
        call::<Object>(cx, script, "Run")?.stringify(cx).map(|text| assert_eq!(text, expected))
    });
}

#[test]
fn fields_are_shared_both_ways() {
    check(
        r#"var u = new Unit("Ann"); u.HitPoints += 5; u.Hit(7); u.Place.X = 4; u.Scores[2] *= 2; u.Team = Team.Azure;
           u.Name += "e"; u.Tags = ["a", "b"]; u.Title = "Dr"; u.Loot = [9];
           return $"{u.HitPoints} {u.Alive} {u.Team} {u.Place} {u.Scores[2]} {u.ID} {u.Greet(u.Title)} {u[1]} {u.Loot[0]}";"#,
        "10 True Azure <4|1> 6 18446744073709551615 Anne greets Dr b 9",
    );
}

#[test]
fn constructors_overload_and_constants_fold() {
    check(
        r#"const int level = Unit.MaxLevel; const Team home = Unit.Home;
           return $"{new Unit(7).Name} {level} {Unit.Motto} {(int)home} {Unit.Reach} {Point.Unit}";"#,
        "#7 -60 on \"we\" go\u{2026} 200 1.5 <1|1>",
    );
}

#[test]
fn properties_and_indexers_call_rust() {
    check(
        r#"var u = new Unit("") { Armour = 5, [0] = "x" }; u.Armour++;
           try { u.Armour = -1; } catch (ArgumentOutOfRangeException e) {
           return $"{u.Armour} {u[0]} {u[1] ?? "none"} {Unit.Population} {e.Message}"; }
           return null;"#,
        "6 x none 3 negative",
    );
}

#[test]
fn value_structs_are_copied_and_have_operators() {
    check(
        r#"var p = new Point(2, 0.5); var q = p; q.Flip(); object boxed = -(p + p);
           return $"{p.Sum()} {q} {boxed} {p == new Point(2, 9)} {p != q} {default(Point)}";"#,
        "2.5 <-2|-0.5> <-4|-1> True True <0|0>",
    );
}

#[test]
fn a_method_with_a_context_allocates() {
    check(r#"var u = new Unit("a"); return u.Befriend("b") == u.Friend && u.Friend.Name == "b";"#, "True");
}

#[test]
fn a_foreign_type_is_wrapped() {
    check("var q = new Queue(); return (q.Rotate(1), q.Rotate(2), q.Rotate(3));", "(, 1, 2)");
}

#[test]
fn what_is_private_or_read_only_in_rust_is_so_in_csharp() {
    let runtime = everything(Runtime::builder()).build().unwrap();
    for (statement, code) in [("u.armour = 1;", "CS0122"), ("u.ID = 1;", "CS0191"), ("u.OnlyForRust();", "CS1061")] {
        let diagnostics = runtime.check(format!("var u = new Game.Unit(1); {statement}")).unwrap();
        assert_eq!(diagnostics.errors().map(|error| error.code()).collect::<Vec<_>>(), [code]);
    }
    assert!(runtime.check("class C : Game.Strict { }").unwrap().has_errors());
}

#[test]
fn handles_read_and_write_fields() {
    with_script(everything, "", |cx, _| {
        let (unit, other) = (cx.alloc(Unit::new("a"))?, cx.alloc(Unit::new("b"))?);
        unit.set_hit_points(cx, unit.hit_points(cx)? + 1)?;
        unit.set_name(cx, "renamed")?;
        unit.set_friend(cx, other)?;
        unit.set_title(cx, "Sir")?;
        unit.set_loot(cx, vec![1, 2])?;
        cx.collect_garbage()?;
        unit.with_mut(cx, |unit| unit.hit(3))?;
        assert_eq!((unit.hit_points(cx)?, unit.name(cx)?), (10, "renamed".into()));
        assert_eq!((unit.friend(cx)?, unit.title(cx)?.unwrap().to_string()), (Some(other), "Sir".into()));
        assert_eq!(unit.loot(cx)?.unwrap().to_vec(cx)?, [1, 2]);
        unit.set_friend(cx, Null)?;
        assert_eq!((unit.friend(cx)?, unit.with(cx, Unit::only_for_rust)?.is_zero()), (None, true));
        Ok(())
    });
}

#[test]
fn invalid_bits_never_reach_rust() {
    let source = r#"using Game; static class T {
        public static void Field() { var u = new Unit(""); u.Team = (Team)7; u.Hit(1); }
        public static Team Result() => 0;
        public static char Surrogate() => '\ud800';
        public static void Null() => new Unit(null); }"#;
    with_script(everything, source, |cx, script| {
        assert_eq!(thrown(call::<()>(cx, script, "Field")), "ArgumentException");
        assert_eq!(thrown(call::<Team>(cx, script, "Result")), "ArgumentException");
        assert_eq!(thrown(call::<char>(cx, script, "Surrogate")), "ArgumentException");
        assert_eq!(thrown(call::<()>(cx, script, "Null")), "ArgumentNullException");
        Ok(())
    });
}

#[test]
fn rusts_calls_reach_a_scripts_override() {
    let source = r#"using Game; class T() : Unit("Bo") { int greetings; public static Unit New() => new T();
        public override string Greet(string whom) => $"{base.Greet(whom)} x{++greetings}";
        public static void Clone() => new T().MemberwiseClone(); }"#;
    with_script(everything, source, |cx, script| {
        assert_eq!(call::<Unit>(cx, script, "New")?.greet(cx, "Cy")?, "Bo greets Cy x1");
        assert_eq!(cx.alloc(Unit::new("Di"))?.greet(cx, "Cy")?, "Di greets Cy");
        assert!(call::<()>(cx, script, "Clone").is_err(), "a clone would share the native value");
        Ok(())
    });
}

#[test]
fn either_language_implements_an_interface() {
    let source = "using Game; struct T : Judge { public static Judge New() => new T();
        float Judge.Score(Unit unit, ReadOnlySpan<float> weights) => unit.HitPoints * weights[^1];
        public static float Ask(Judge judge) => judge.Score(new Unit(1), [2]); }";
    with_script(everything, source, |cx, script| {
        let (unit, judge) = (cx.alloc(Unit::new(""))?, call::<Ref<dyn Judge>>(cx, script, "New")?);
        assert_eq!(judge.score(cx, unit, &[0.0, 0.5])?, 5.0);
        let judges: [Box<dyn Judge>; 2] = [Box::new(judge.to_global(cx)), Box::new(Strict { bar: 11.0 })];
        assert_eq!([judges[0].approves(cx, unit)?, judges[1].approves(cx, unit)?], [true, false]);
        let ask = script.function::<(Ref<dyn Judge>,), f32>(cx, "T.Ask")?;
        assert_eq!((ask.call(cx, (judge,))?, ask.call(cx, (Strict { bar: 1.0 },))?), (20.0, 19.0));
        Ok(())
    });
}

#[test]
fn closures_become_delegates_and_are_dropped_with_them() {
    let source = "static class T { public static int Twice(Func<int, int> f) => f(f(1));
        public static Func<string, int> Counter() { int total = 0; return text => total += text.Length; } }";
    with_script(
        |builder| builder,
        source,
        |cx, script| {
            let drops = Drops::default();
            cx.scope(|cx| {
                let token = drops.token();
                let triple = cx.delegate::<(i32,), i32, _>(move |number: i32| 3 * number + token.0.count() as i32)?;
                script
                    .function::<(Func<(i32,), i32>,), i32>(cx, "T.Twice")?
                    .call(cx, (triple,))
                    .map(|it| assert_eq!(it, 9))
            })?;
            cx.collect_garbage()?;
            assert_eq!(drops.count(), 1);
            let counter = call::<Func<(String,), i32>>(cx, script, "Counter")?;
            assert_eq!([counter.call(cx, ("ab",))?, counter.call(cx, ("cde",))?], [2, 5]);
            Ok(())
        },
    );
}

#[managed]
pub struct Clashing {
    pub size: i32,
}

#[managed]
impl Clashing {
    pub fn size(&self) -> i32 {
        self.size
    }
}

#[test]
fn declarations_that_are_not_valid_csharp_are_explained() {
    assert_fails_with(Runtime::builder().register::<Clashing>().build(), "two members named `Size`");
    assert_fails_with(Runtime::builder().function("A.F", || ()).function("A.F", || 1).build(), "two members named `F`");
    assert_fails_with(
        Runtime::builder().function("System.Math.F", || ()).build(),
        "there is a type `System.Math` already",
    );
    assert_fails_with(Runtime::builder().function("A B.F", || ()).build(), "not a valid name");
    assert_fails_with(Runtime::new().unwrap().enter(|cx| cx.alloc(Strict { bar: 0.0 }).map(drop)), "add `.register::<");
}
