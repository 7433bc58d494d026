//! `#[jit]` functions, each checked against the Rust that it was written as.

#![allow(clippy::needless_range_loop, reason = "`#[jit]` code has no iterators")]

use std::panic::{AssertUnwindSafe, catch_unwind};

use claret::emit::{Binary, Callee};
use claret::prelude::*;
use claret::{In, Target};

use crate::{assert_fails_with, call, thrown, with_script};

/// Numbers near the edges of a type, where the two languages are likeliest to differ.
macro_rules! edges {
    (f32) => { edges!(@float f32) };
    (f64) => { edges!(@float f64) };
    (@float $ty:ident) => { [0.0, 0.5, -1.5, 3.0, 127.9, -129.0, 70000.0, -1e19, $ty::MAX, $ty::INFINITY, $ty::NAN] };
    ($ty:ident) => { [0, 1, 2, 7, 8, 31, 64, $ty::MAX / 2 + 1, $ty::MAX - 1, $ty::MAX, $ty::MIN, $ty::MIN + 1, !0] };
}

/// Makes a test of each function: the script's call must return what Rust's does, and throw where that panics.
macro_rules! twins {
    ($(fn $name:ident($a:ident: $first:ident, $b:ident: $second:ident) -> $result:ident $body:block)*) => {$(
        mod $name {
            use super::*;

            #[managed(name = "Twin")]
            #[jit]
            fn $name($a: $first, $b: $second) -> $result $body

            #[test]
            fn agrees_with_rust() {
                let expected = edges!($first).map(|a| edges!($second).map(|b| (a, b, quietly(|| $name(a, b)))));
                with_script(|builder| builder.register::<$name>(), "", |cx, _| {
                    let twin = cx.class("Host")?.function::<($first, $second), $result>(cx, "Twin")?;
                    for &(a, b, rust) in expected.as_flattened() {
                        assert_eq!(format!("{:?}", twin.call(cx, (a, b)).ok()), format!("{rust:?}"), "for {a:?}, {b:?}");
                    }
                    Ok(())
                });
            }
        }
    )*};
}

fn quietly<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

const LIMIT: i32 = 8;

twins! {
    fn add_signed(a: i32, b: i32) -> i32 { a + b - 1 }
    fn add_narrow(a: u8, b: u8) -> u8 { a + b }
    fn subtract_unsigned(a: u64, b: u64) -> u64 { a - b }
    fn multiply_narrow(a: u16, b: u16) -> u16 { a * b }
    fn multiply_wide(a: i64, b: i64) -> i64 { a * -b }
    fn divide_narrow(a: i8, b: i8) -> i8 { a / b }
    fn divide_unsigned(a: u32, b: u32) -> u32 { a / b + a % b }
    fn remainder_narrow(a: i16, b: i16) -> i16 { a % b }
    fn remainder_signed(a: i32, b: i32) -> i32 { a % b }
    fn shift_narrow(a: i8, b: u32) -> i8 { (a << b) ^ (a >> b) }
    fn shift_wide(a: u64, b: i8) -> u64 { (a >> b) | !a }
    fn wrapping(a: i16, b: i16) -> i16 { a.wrapping_mul(b).wrapping_sub(a).min(b).max(-128) }
    fn absolute(a: i8, b: i8) -> i8 { a.abs().clamp(b, 100) }
    fn compare(a: u32, b: i32) -> bool { (a > b as u32) != (a as i32 <= b) || !(a == 7 && b >= 2) }
    fn widen(a: i8, b: u32) -> u64 { a as u64 ^ b as i16 as u64 ^ (a < 0) as u64 }
    fn saturate(a: f64, b: f32) -> i64 { (a as i8) as i64 ^ (b as u16) as i64 ^ (a as u64) as i64 ^ (b as i32) as i64 }
    fn to_float(a: u64, b: i64) -> f64 { a as f32 as f64 + b as f64 }
    fn float_arithmetic(a: f32, b: f32) -> f32 { -a * 2.0 / b + a % 2.0 }
    fn float_methods(a: f64, b: f64) -> f64 { a.min(b).abs().sqrt().floor() + f64::max(a, b).ceil() }
    fn float_order(a: f32, b: f32) -> u8 { (a < b) as u8 + 2 * (a >= b) as u8 + 4 * (a != b) as u8 + 8 * a.is_nan() as u8 }
    fn matching(a: i32, b: u8) -> i32 {
        match a {
            0 | 1 => return -1,
            LIMIT => 80,
            i32::MIN..0 if b > 7 => 1,
            small @ 2..=31 => small * b as i32,
            other => other / 2,
        }
    }
    fn loops(a: u8, b: u8) -> u32 {
        let mut total = 0;
        'outer: for i in a..=b {
            let mut j = 0;
            while j < i {
                j += 1;
                if j % 3 == 0 {
                    continue;
                } else if total > 20_000 {
                    break 'outer;
                }
                total += j as u32;
            }
        }
        let halvings = loop {
            if total < 10 {
                break total;
            }
            total /= 2;
        };
        halvings + 1
    }
    fn evaluation_order(a: i32, b: i32) -> i32 {
        let mut x = a % 100;
        let y = x + { x += b % 100; x } * if x > 0 { x = 1; 2 } else { return x };
        let x = x * 3;
        x + y
    }
    fn arrays(a: usize, b: i32) -> i32 {
        let mut table = [3; 8];
        for index in 0..table.len() {
            table[index] *= index as i32;
        }
        table[a] ^ b
    }
}

#[managed]
#[derive(Clone, Copy, PartialEq)]
pub enum Gait {
    Walk,
    Run,
}

#[managed(value)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub along: f32,
    pub up: f32,
}

#[managed]
impl std::ops::Mul<f32> for Step {
    type Output = Step;

    #[jit]
    fn mul(self, factor: f32) -> Step {
        Step { along: self.along * factor, ..self }
    }
}

#[managed]
impl Step {
    const STRIDE: Step = Step { along: 1.5, up: 0.25 };

    #[jit]
    fn join(&mut self, other: &Step) {
        self.along += other.along;
        self.up += other.up;
    }
}

#[managed]
fn ground(along: f32) -> f32 {
    along / 10.0
}

#[managed]
#[derive(Clone)]
pub struct Walker {
    pub place: Step,
    pub gait: Gait,
    trail: [f32; 4],
}

#[managed]
impl Walker {
    #[jit]
    pub fn advance(&mut self, slopes: &mut [f32]) -> bool {
        for index in 0..slopes.len() {
            let step = Step::STRIDE * self.pace() * slopes[index];
            self.place.join(&step);
            self.trail[index] = ground(self.place.along);
            slopes[index] = Self::total(slopes);
        }
        self.gait == Gait::Run
    }

    #[jit]
    fn pace(&self) -> f32 {
        match self.gait {
            Gait::Walk => 1.0,
            Gait::Run => 2.0,
        }
    }

    pub fn total(numbers: &[f32]) -> f32 {
        numbers.iter().sum()
    }
}

#[test]
fn fields_structs_spans_and_calls_agree_with_rust() {
    let source = "static class T { public static bool Go(Walker w, Span<float> slopes) => w.Advance(slopes);
        public static float Pace(Walker w) => w.Gait == Gait.Run ? (w.Place * 2).Along : 0;
        public static void Null() => Go(null, []); }";
    with_script(
        |builder| builder.register::<Walker>(),
        source,
        |cx, script| {
            let mut rust = Walker { place: Step { along: 0.0, up: 1.0 }, gait: Gait::Run, trail: [0.0; 4] };
            let (object, go) = (cx.alloc(rust.clone())?, script.function::<(Walker, Span<f32>), bool>(cx, "T.Go")?);
            let [mut ours, mut theirs] = [[1.0, 0.5, 3.0]; 2];
            assert_eq!(go.call(cx, (object, &mut theirs))?, rust.advance(&mut ours));
            assert_eq!((object.place(cx)?, object.trail(cx)?, theirs), (rust.place, rust.trail, ours));
            assert_eq!(thrown(go.call(cx, (object, &mut [0.0; 5]))), "IndexOutOfRangeException");
            assert_eq!(thrown(call::<()>(cx, script, "Null")), "NullReferenceException");
            Ok(())
        },
    );
}

#[test]
fn a_jit_method_is_inlined_into_its_caller() {
    let runtime = Runtime::builder().register::<Walker>().build().unwrap();
    let script = runtime.compile("static class T { public static float F(Step s) => (s * 2).Along; }").unwrap();
    let listing = runtime.enter(|cx| script.inspect(cx, "T.F", Target::Host)).unwrap().remove(0);
    assert!(listing.il.contains("op_Multiply"));
    assert!(!listing.passes.last().unwrap().text.contains("op_Multiply"));
}

#[test]
fn the_builder_emits_functions_at_run_time_and_checks_them() {
    with_script(
        |builder| builder.register::<Walker>(),
        "",
        |cx, _| {
            let height = cx.emit::<(In<Step>,), f32>(|code| {
                let step = code.parameter::<Step>(0);
                let (along, up) = (code.field::<_, f32>(step, "along"), code.field(step, "up"));
                let floor = code.call(Callee::function::<ground>(), &[along.untyped()]);
                let height = code.binary::<f32>(Binary::Subtract, up, floor);
                code.ret(height);
            })?;
            assert_eq!(height.call(cx, (&Step { along: 20.0, up: 3.0 },))?, 1.0);

            let lying = cx.emit::<(Object,), i64>(|code| {
                let address = code.parameter::<i64>(0);
                code.ret(address);
            });
            assert_fails_with(lying, "expected `long`, found `object`");
            let scribbling = cx.emit::<(ReadOnlySpan<u8>,), ()>(|code| {
                let (bytes, zero, one) = (code.parameter::<[u8]>(0), code.constant(0), code.constant(1));
                let first = code.element(bytes, zero);
                code.assign(first, one);
            });
            assert_fails_with(scribbling, "cannot be changed");
            let lost = cx.emit::<(), ()>(|code| {
                let nowhere = code.label();
                code.jump(nowhere);
            });
            assert_fails_with(lost, "invalid IL");
            Ok(())
        },
    );
}
