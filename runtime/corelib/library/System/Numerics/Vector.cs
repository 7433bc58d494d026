namespace System.Numerics;

// The names that only this class has.
public static partial class Vector
{
    public static Vector<T> SquareRoot<T>(Vector<T> value) => Sqrt(value);

    public static void Widen(Vector<byte> source, out Vector<ushort> low, out Vector<ushort> high) =>
        (low, high) = Widen(source);

    public static void Widen(Vector<sbyte> source, out Vector<short> low, out Vector<short> high) =>
        (low, high) = Widen(source);

    public static void Widen(Vector<ushort> source, out Vector<uint> low, out Vector<uint> high) =>
        (low, high) = Widen(source);

    public static void Widen(Vector<short> source, out Vector<int> low, out Vector<int> high) =>
        (low, high) = Widen(source);

    public static void Widen(Vector<uint> source, out Vector<ulong> low, out Vector<ulong> high) =>
        (low, high) = Widen(source);

    public static void Widen(Vector<int> source, out Vector<long> low, out Vector<long> high) =>
        (low, high) = Widen(source);

    public static void Widen(Vector<float> source, out Vector<double> low, out Vector<double> high) =>
        (low, high) = Widen(source);
}
