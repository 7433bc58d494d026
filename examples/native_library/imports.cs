using System.Runtime.InteropServices;

Console.WriteLine($"hypot: {C.hypot(3, 4)}");
Console.WriteLine($"frexp: {C.frexp(48, out int exponent)} x 2^{exponent}");
Console.WriteLine($"strlen: {C.Length("naïve")}");

var bytes = new byte[4];
C.memset(bytes, 7, 3);
Console.WriteLine($"memset: {string.Join(", ", bytes)}");

int[] scores = [30, 10, 20];
C.qsort(scores, 3, sizeof(int), (in int left, in int right) => right - left);
Console.WriteLine($"qsort: {string.Join(", ", scores)}");
Console.WriteLine($"csqrt: {C.csqrt(new Complex(-4, 0))}");

record struct Complex(double Real, double Imaginary);

delegate int Order(in int left, in int right);

static class C
{
    [DllImport("libm")]
    public static extern Complex csqrt(Complex z);

    [DllImport("libc")]
    public static extern void qsort(int[] items, nuint count, nuint size, Order order);

    [DllImport("libm")]
    public static extern double hypot(double x, double y);

    [DllImport("libm")]
    public static extern double frexp(double x, out int exponent);

    [DllImport("libc", EntryPoint = "strlen")]
    public static extern nuint Length(string text);

    [DllImport("libc")]
    public static extern nint memset(byte[] bytes, int value, nuint count);
}
