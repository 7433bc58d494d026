//! `claret disasm`.

use claret::{MethodListing, Result, Runtime, Sources, Target};
use iced_x86::{Decoder, DecoderOptions, Formatter, IntelFormatter};

use crate::arguments::{Disasm, Machine};
use crate::sve_operands::sve_operands;

pub fn disassemble(options: &Disasm) -> Result<()> {
    let sources = options.sources.read(Sources::new())?;
    let (target, is_x64) = match options.target {
        None => (Target::Host, cfg!(target_arch = "x86_64")),
        Some(Machine::X64) => (Target::X64, true),
        Some(Machine::Arm64) => (Target::Arm64, false),
        Some(Machine::Arm64Sve) => (Target::Arm64Sve, false),
    };
    let listings = Runtime::builder()
        .vectors(options.vectors.into())
        .build()?
        .enter(|cx| cx.compile(sources)?.inspect(cx, &options.method, target))?;
    let texts: Vec<_> = listings.iter().map(|listing| render(listing, options, is_x64)).collect();
    crate::print(&texts.join("\n"));
    Ok(())
}

fn render(listing: &MethodListing, options: &Disasm, is_x64: bool) -> String {
    let body = match &listing.machine_code {
        _ if options.il => return format!("{}\n", listing.il.trim_end()),
        code if code.is_empty() => {
            "; it is generic, so it has only IL: disassemble a method that calls it\n".to_owned()
        }
        _ if options.ssa => {
            listing.passes.iter().map(|pass| format!("; after {}\n{}\n", pass.name, pass.text)).collect()
        }
        code if is_x64 => x64(code),
        code => arm64(code),
    };
    format!("{}:\n{body}", listing.signature)
}

fn x64(code: &[u8]) -> String {
    let mut formatter = IntelFormatter::new();
    let options = formatter.options_mut();
    options.set_space_after_operand_separator(true);
    options.set_branch_leading_zeros(false);
    options.set_uppercase_hex(false);
    options.set_hex_prefix("0x");
    options.set_hex_suffix("");
    let instructions = Decoder::new(64, code, DecoderOptions::NONE).into_iter().map(|instruction| {
        let mut text = String::new();
        formatter.format(&instruction, &mut text);
        line(instruction.ip(), &text)
    });
    instructions.collect()
}

fn arm64(code: &[u8]) -> String {
    let instructions = (0..).step_by(4).zip(code.as_chunks().0).map(|(address, bytes)| {
        let (word, mut text) = (u32::from_le_bytes(*bytes), String::new());
        let decoded = disarm64::decoder::decode(word);
        if decoded.as_ref().is_none_or(|it| disarm64::format_insn::format_insn_pc(address, &mut text, it).is_err()) {
            text = format!(".word {word:#010x}");
        }
        if let Some(mnemonic) = text.split_whitespace().next().filter(|_| decoded.is_some())
            && let Some(operands) = sve_operands(mnemonic, word)
        {
            text = format!("{mnemonic} {operands}");
        }
        line(address, &text.split_whitespace().collect::<Vec<_>>().join(" "))
    });
    instructions.collect()
}

fn line(address: u64, instruction: &str) -> String {
    format!("{address:6x}  {instruction}\n")
}
