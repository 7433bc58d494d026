//! The macros need nothing in scope, are not confused by what is, and work where `unsafe` is forbidden.

#![no_implicit_prelude]

#[allow(dead_code)]
struct Result;
#[allow(dead_code)]
struct Context;

#[::claret::managed]
#[derive(::core::clone::Clone, ::core::marker::Copy)]
pub enum Kind {
    Only,
}

#[::claret::managed(value)]
#[derive(::core::clone::Clone, ::core::marker::Copy)]
pub struct Pair {
    pub kind: Kind,
    pub r#ref: i32,
}

#[::claret::managed]
pub trait Source {
    fn next(&self, cx: &mut ::claret::Context, ty: i32) -> ::claret::Result<i32>;
}

#[::claret::managed(open, disposable)]
pub struct Holder {
    pub pair: Pair,
    pub other: ::claret::Ref<Holder>,
}

#[::claret::managed]
impl Holder {
    pub const SEED: i32 = 20;

    #[constructor]
    pub fn new() -> Self {
        Self { pair: Pair { kind: Kind::Only, r#ref: Self::SEED }, other: ::claret::Ref::NULL }
    }

    #[jit]
    #[overridable]
    pub fn scaled(&self, ty: i32) -> i32 {
        let mut cx = 0;
        for _ in 0..ty {
            cx += self.pair.r#ref;
        }
        cx
    }

    #[cfg(any())]
    pub fn absent(&self, nothing: Missing) {}
}

#[::claret::managed]
impl Source for Holder {
    fn next(&self, _: &mut ::claret::Context, ty: i32) -> ::claret::Result<i32> {
        ::core::result::Result::Ok(self.scaled(ty))
    }
}

#[::claret::managed]
impl ::core::fmt::Display for Holder {
    fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        formatter.write_str("h")
    }
}

#[::claret::managed]
fn one() -> i32 {
    1
}

::claret::extern_class!(T = "T");

#[::claret::unsafe_accessor(static_method, class = T, name = "Run")]
fn run(cx: &mut ::claret::Context) -> ::claret::Result<i32>;

#[test]
fn all_of_them_work() {
    let runtime = ::claret::Runtime::builder().register::<Holder>().register::<one>().build().unwrap();
    let source =
        "class T { static int Run() => ((Source)new Holder()).Next(2) + Host.One() + $\"{new Holder()}\".Length; }";
    let _script = runtime.compile(source).unwrap();
    ::core::assert_eq!(runtime.enter(run).unwrap(), 42);
}
