//! Reaches the private members of a script's class, with each kind of `#[unsafe_accessor]`.

use claret::prelude::*;

// ANCHOR: accessors
extern_class!(Vault = "Bank.Vault");

#[unsafe_accessor(constructor)]
fn new_vault<'s>(cx: &mut Context<'s>, secret: i32) -> Result<Local<'s, Vault>>;

#[unsafe_accessor(field)]
fn secret<'s>(cx: &mut Context<'s>, vault: Local<'s, Vault>) -> Result<Field<'s, i32>>;

#[unsafe_accessor(method, name = "Open")]
fn open(cx: &mut Context, vault: Local<Vault>, guess: i32) -> Result<String>;

#[unsafe_accessor(static_field, class = Vault)]
fn attempts<'s>(cx: &mut Context<'s>) -> Result<Field<'s, i32>>;

#[unsafe_accessor(static_method, class = Vault, name = "Scramble")]
fn scramble(cx: &mut Context, number: i32) -> Result<i32>;
// ANCHOR_END: accessors

// ANCHOR: mistake
#[unsafe_accessor(method, name = "open")]
fn mistaken(cx: &mut Context, vault: Local<Vault>, guess: i64) -> Result<String>;
// ANCHOR_END: mistake

fn main() -> Result<()> {
    let runtime = Runtime::new()?;
    let _script = runtime.compile(include_str!("vault.cs"))?;

    runtime.enter(|cx| {
        // ANCHOR: use
        let vault = new_vault(cx, 1234)?;
        println!("{}", open(cx, vault, 1)?);

        let stored = secret(cx, vault)?;
        println!("the stored secret is {}", stored.get(cx)?);
        let replacement = scramble(cx, 1)?;
        stored.set(cx, replacement)?;

        println!("{}", open(cx, vault, 1)?);
        println!("{} attempts", attempts(cx)?.get(cx)?);
        // ANCHOR_END: use

        if let Err(error) = mistaken(cx, vault, 1) {
            println!("{error}");
        }
        Ok(())
    })
}
