//! Spells the operands of the SVE instructions that the JIT makes. The decoder names those instructions, but cannot
//! show their registers.

/// `None` if the instruction is not one of SVE's.
pub fn sve_operands(mnemonic: &str, word: u32) -> Option<String> {
    let field = |start: u32, width: u32| word >> start & ((1 << width) - 1);
    if field(25, 4) != 0b0010 {
        return None;
    }
    let (to, first, second, guard, lane) = (field(0, 5), field(5, 5), field(16, 5), field(10, 3), size(field(22, 2)));
    let (predicate, scalar) = (field(0, 4), if lane == 'd' { 'x' } else { 'w' });
    Some(match mnemonic {
        "whilelo" | "whilelt" if first == 31 => format!("p{predicate}.{lane}, xzr, x{second}"),
        "whilelo" | "whilelt" => format!("p{predicate}.{lane}, x{first}, x{second}"),
        "ptrue" if first == 31 => format!("p{predicate}.{lane}"),
        "ptrue" => format!("p{predicate}.{lane}, vl{}", if first > 8 { 1 << (first - 5) } else { first }),
        "incw" | "incd" => format!("x{to}"),
        "cntp" => format!("x{to}, p{guard}, p{first}.{lane}"),
        "dup" => format!("z{to}.{lane}, {scalar}{first}"),
        "index" => format!("z{to}.{lane}, {scalar}{first}, #{second}"),
        "movprfx" => format!("z{to}, z{first}"),
        "cpy" => format!("z{to}.{lane}, p{}/z, #{}", field(16, 4), field(5, 8) as i8),
        "sel" => format!("z{to}.{lane}, p{guard}, z{first}.{lane}, z{second}.{lane}"),
        "orr" if field(21, 1) == 1 => format!("z{to}.d, z{first}.d, z{second}.d"),
        "scvtf" | "fcvtzs" | "fcvt" => {
            let (result, operand) = converted_sizes(mnemonic, lane, field(16, 3));
            format!("z{to}.{result}, p{guard}/m, z{first}.{operand}")
        }
        _ if mnemonic.starts_with("ld1") || mnemonic.starts_with("st1") => {
            // A load that extends the sign has its sizes inverted.
            let sizes = field(21, 4) ^ if mnemonic.starts_with("ld1s") { 0xf } else { 0 };
            let zeroing = if mnemonic.starts_with("ld1") { "/z" } else { "" };
            let scale = if sizes >> 2 == 0 { String::new() } else { format!(", lsl #{}", sizes >> 2) };
            format!("{{z{to}.{}}}, p{guard}{zeroing}, [x{first}, x{second}{scale}]", size(sizes & 3))
        }
        _ if mnemonic.starts_with("cmp") || mnemonic.starts_with("fcm") => {
            let right = if field(24, 8) == 0x25 { format!("#{second}") } else { format!("z{second}.{lane}") };
            format!("p{predicate}.{lane}, p{guard}/z, z{first}.{lane}, {right}")
        }
        "uaddv" | "saddv" => format!("d{to}, p{guard}, z{first}.{lane}"),
        _ if field(13, 3) == 0b001 => format!("{lane}{to}, p{guard}, z{first}.{lane}"),
        _ if field(13, 3) == 0b101 => format!("z{to}.{lane}, p{guard}/m, z{first}.{lane}"),
        _ => format!("z{to}.{lane}, p{guard}/m, z{to}.{lane}, z{first}.{lane}"),
    })
}

fn size(power: u32) -> char {
    ['b', 'h', 's', 'd'][power as usize]
}

/// The lanes that a conversion writes and reads.
fn converted_sizes(mnemonic: &str, widest: char, kind: u32) -> (char, char) {
    match (mnemonic, kind) {
        _ if widest == 's' || kind == 6 => (widest, widest),
        ("scvtf", 0) | ("fcvtzs", 4) | ("fcvt", 3) => ('d', 's'),
        _ => ('s', 'd'),
    }
}
