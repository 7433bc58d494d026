//! `[DllImport]`, against the system's C library.

#![cfg(all(target_os = "linux", target_env = "gnu"))]

use std::num::NonZeroU32;
use std::time::Duration;

use crate::harness::{Machine, run_each};

const DECLARATIONS: &str = r#"
    record struct Quotient(int Whole, int Rest);
    record struct LongQuotient(long Whole, long Rest);
    record struct Complex(double Real, double Imaginary);
    record struct SmallComplex(float Real, float Imaginary);
    record struct Usage(nuint Arena, nuint B, nuint C, nuint D, nuint E, nuint F, nuint G, nuint Used, nuint I, nuint J);
    delegate int Order(in int left, in int right);
    delegate nint Start(string text);
    [DllImport("libc")] static extern Quotient div(int left, int right);
    [DllImport("libc")] static extern LongQuotient ldiv(long left, long right);
    [DllImport("libc")] static extern Usage mallinfo2();
    [DllImport("libm")] static extern double cabs(Complex value);
    [DllImport("libm")] static extern Complex conj(Complex value);
    [DllImport("libm")] static extern SmallComplex conjf(SmallComplex value);
    [DllImport("m")] static extern float frexpf(float value, out int exponent);
    [DllImport("libc")] static extern int abs(sbyte value);
    [DllImport("libc")] static extern string strdup(string text);
    [DllImport("libc", CharSet = CharSet.Unicode)] static extern nint memcpy(Span<byte> to, string from, nint count);
    [DllImport("libc", SetLastError = true)] static extern long strtol(nint text, nint end, int radix);
    [DllImport("libc")] static extern int snprintf(byte[] text, nint size, string format,
        int a, double b, int c, int d, int e, string f, int g, long h, int i);
    [DllImport("libc")] static extern void qsort(int[] items, nint count, nint size, Order order);
    [DllImport("libc")] static extern int pthread_create(out nint thread, nint options, Start start, nint argument);
    [DllImport("libc")] static extern int pthread_join(nint thread, out nint result);"#;

fn run(machine: &Machine, members: &str, names: &[&str]) -> Vec<String> {
    run_each(machine, &format!("{DECLARATIONS} {members}"), names)
}

/// With the grant, and a collection at every allocation.
fn trusting() -> Machine {
    Machine::new(|config| (config.allows_native_libraries, config.heap.stress) = (true, NonZeroU32::new(1)))
}

#[test]
fn values_cross_in_registers_and_on_the_stack() {
    let script = r#"
        static object Integers(object _) => div(7, 2) == new Quotient(3, 1) && ldiv(-7, 2) == new LongQuotient(-3, -1);
        static object Floats(object _) =>
            cabs(new(3, 4)) == 5 && conj(new(1, 2)) == new Complex(1, -2) && conjf(new(1, 2)) == new SmallComplex(1, -2);
        static object Large(object _) => mallinfo2() is { Arena: > 0, Used: > 0 };
        static object Narrow(object _) => abs(-5);
        static object Many(object _)
        {
            var text = new byte[64];
            int length = snprintf(text, 64, "%d %.1f %d %d %d %s %d %ld %d", 1, 2.5, 3, 4, 5, "six", -7, 1L << 40, 9);
            return System.Text.Encoding.UTF8.GetString(text, 0, length);
        }"#;
    let outcomes = run(&trusting(), script, &["Integers", "Floats", "Large", "Narrow", "Many"]);
    assert_eq!(outcomes, ["True", "True", "True", "5", "1 2.5 3 4 5 six -7 1099511627776 9"]);
}

#[test]
fn text_references_and_errors_cross() {
    let script = r#"
        static object Text(object _) => strdup("naïve");
        static object Wide(object _) { var bytes = new byte[5]; memcpy(bytes.AsSpan(1), "ab", 4); return Convert.ToHexString(bytes); }
        static object InHeap(object _) { var exponent = new int[1]; return frexpf(48, out exponent[0]) * exponent[0]; }
        static object Error(object _)
        {
            nint text = Marshal.StringToHGlobalAnsi("99999999999999999999");
            strtol(text, 0, 10);
            string read = Marshal.PtrToStringUTF8(text + 18);
            Marshal.FreeHGlobal(text);
            return read + " " + Marshal.GetLastPInvokeError();
        }"#;
    assert_eq!(run(&trusting(), script, &["Text", "Wide", "InHeap", "Error"]), ["naïve", "0061006200", "4.5", "99 34"]);
}

#[test]
fn callbacks_may_collect_throw_and_come_from_other_threads() {
    let script = r#"
        static object Sort(object _)
        {
            int[] items = [3, 1, 4, 2];
            qsort(items, 4, 4, (in int left, in int right) => { GC.Collect(); return right - left; });
            return string.Concat(items);
        }
        static object Throw(object _)
        {
            int calls = 0;
            try { qsort([3, 1, 2], 3, 4, (in int left, in int right) => throw new FormatException("call " + ++calls)); }
            catch (FormatException failure) { return failure.Message + " of " + calls; }
            return null;
        }
        static object Elsewhere(object _)
        {
            Start start = text => (text + text).Length;
            nint text = Marshal.StringToHGlobalAnsi("abc");
            pthread_create(out nint thread, 0, start, text);
            pthread_join(thread, out nint result);
            Marshal.FreeHGlobal(text);
            GC.KeepAlive(start);
            return result;
        }"#;
    assert_eq!(run(&trusting(), script, &["Sort", "Throw", "Elsewhere"]), ["4321", "call 1 of 1", "6"]);
}

#[test]
fn a_callback_is_stopped_and_entry_points_are_used_again() {
    let script = "
        static object Spin(object _) { qsort([2, 1], 2, 4, (in int left, in int right) => { while (true) { } }); return null; }
        static object Many(object _)
        {
            int sum = 0;
            for (int i = 0; i < 5000; i++) { int step = 1; qsort([2, 1], 2, 4, (in int left, in int right) => sum += step); }
            return sum;
        }";
    let machine = |limit| Machine::new(|config| (config.allows_native_libraries, config.time_limit) = (true, limit));
    assert_eq!(run(&machine(Some(Duration::from_millis(500))), script, &["Spin"]), ["Time"]);
    assert_eq!(run(&machine(None), script, &["Many"]), ["5000"]);
}

#[test]
fn what_cannot_cross_or_was_not_granted_is_refused() {
    let script = r#"
        record struct Holder(string Text);
        delegate void Endless(Endless inner);
        [DllImport("libc")] static extern int labs(Holder value);
        [DllImport("libc")] static extern int llabs(Endless value);
        static object Reference(object _) => labs(default);
        static object Nested(object _) => llabs(null);
        static object Allocate(object _) => Marshal.AllocHGlobal(8);
        static object Peek(object _) => Marshal.ReadByte(0);"#;
    assert_eq!(run(&trusting(), script, &["Reference", "Nested"]), ["NotSupportedException"; 2]);
    let refused = run(&Machine::new(|_| {}), script, &["Reference", "Allocate", "Peek"]);
    assert_eq!(refused, ["UnauthorizedAccessException"; 3]);
}
