//! The system's calling convention, against what its C compiler made of `conventions.c`.

use crate::harness::{Machine, run_each};

const STRUCTS: &str = "
    record struct Bytes(byte A, byte B, byte C);
    record struct Single(float X);
    record struct Pair(float X, float Y);
    record struct Triple(float X, float Y, float Z);
    record struct Quad(double X, double Y, double Z, double W);
    record struct Mixed(long N, double X);
    record struct Large(long A, long B, long C);";

/// What the method `Run` returns. The word `Library` stands for the path of the library.
fn run(members: &str) -> String {
    let machine = Machine::new(|config| config.allows_native_libraries = true);
    let script = format!("const string Library = {:?}; {STRUCTS} {members}", env!("CONVENTIONS_LIBRARY"));
    run_each(&machine, &script, &["Run"]).remove(0)
}

#[test]
fn structs_cross_in_both_directions() {
    for (name, given, expected) in [
        ("Bytes", "1, 2, 3", "A = 11, B = 2, C = 23"),
        ("Single", "1", "X = 31"),
        ("Pair", "1, 2", "X = 11, Y = 22"),
        ("Triple", "1, 2, 3", "X = 11, Y = 2, Z = 23"),
        ("Quad", "1, 2, 3, 4", "X = 11, Y = 2, Z = 3, W = 24"),
        ("Mixed", "1, 2", "N = 11, X = 22"),
        ("Large", "1, 2, 3", "A = 11, B = 2, C = 23"),
    ] {
        let members = format!(
            "delegate {name} Back(int before, {name} value, double after);
            [DllImport(Library)] static extern {name} relay_{name}(int before, {name} value, double after, Back back);
            static object Run(object _) =>
                relay_{name}(10, new({given}), 20, (before, value, after) => (before, after) == (11, 40) ? value : default);"
        );
        assert_eq!(run(&members), format!("{name} {{ {expected} }}"));
    }
}

#[test]
fn arguments_beyond_the_registers_cross_in_both_directions() {
    let crowd = "Mixed a, Mixed b, Mixed c, Quad d, Triple e, float f, double g, long h, Mixed i, sbyte j, short k,
        Pair l, float m, Bytes n, Large o, int p";
    let members = format!(
        r#"delegate float Back({crowd});
        [DllImport(Library)] static extern float relay_crowd(Back back, {crowd});
        static object Run(object _)
        {{
            string seen = "";
            float Note({crowd})
            {{
                seen = string.Join(' ', a.N, a.X, b.N, b.X, c.N, c.X, d.X, d.W, e.X, e.Z, f, g, h, i.N, i.X, j, k, l.X, l.Y,
                    m, n.A, n.C, o.A, o.C, p);
                return 0.5f;
            }}
            float result = relay_crowd(Note, new(1, 2), new(3, 4), new(5, 6), new(7, 0, 0, 8), new(9, 0, 10), 11, 12, 13,
                new(14, 15), -16, -17, new(18, 19), 20, new(21, 0, 22), new(23, 0, 24), 25);
            return seen + " " + result;
        }}"#
    );
    assert_eq!(run(&members), "5 6 1 2 3 4 7 8 9 10 20 13 14 14 15 -15 -16 18 19 11 21 22 23 24 26 1.5");
}

#[test]
#[cfg(windows)]
fn windows_names_errors_and_variadic_floats() {
    let members = r#"
        [DllImport("kernel32", CharSet = CharSet.Unicode)] static extern int lstrlen(string text);
        [DllImport("kernel32", SetLastError = true)] static extern bool DeleteFile(string path);
        [DllImport("msvcrt")] static extern int sprintf(byte[] text, string format, double a, int b, double c);
        static object Run(object _)
        {
            var text = new byte[32];
            string printed = System.Text.Encoding.UTF8.GetString(text, 0, sprintf(text, "%.1f %d %.1f", 1.5, 2, 3.5));
            return $"{lstrlen("naïve")} {DeleteFile("absent")} {Marshal.GetLastPInvokeError()} {printed}";
        }"#;
    assert_eq!(run(members), "5 False 2 1.5 2 3.5");
}
