using System.Collections.Generic;
using System.Numerics;

namespace System.Linq;

// Sequences that have no source.
public static partial class Enumerable
{
    public static IEnumerable<TResult> Empty<TResult>() => Array.Empty<TResult>();

    public static IEnumerable<int> Range(int start, int count) => count < 0 || (long)start + count - 1 > int.MaxValue
        ? throw new ArgumentOutOfRangeException("count")
        : new RangeQuery(start, count);

    public static IEnumerable<TResult> Repeat<TResult>(TResult element, int count) =>
        count < 0 ? throw new ArgumentOutOfRangeException("count") : new RepeatQuery<TResult>(element, count);

    public static IEnumerable<T> InfiniteSequence<T>(T start, T step) where T : IAdditionOperators<T, T, T> =>
        CountForever(Throw.IfNull(start, "start"), Throw.IfNull(step, "step"));

    public static IEnumerable<T> Sequence<T>(T start, T endInclusive, T step) where T : INumber<T>
    {
        RequireNumber(start, "start");
        RequireNumber(endInclusive, "endInclusive");
        RequireNumber(step, "step");
        if (T.IsZero(step))
        {
            return start == endInclusive ? Repeat(start, 1) : throw new ArgumentOutOfRangeException("step");
        }

        bool rises = T.IsPositive(step);
        return (rises ? endInclusive < start : endInclusive > start)
            ? throw new ArgumentOutOfRangeException("endInclusive")
            : CountTo(start, endInclusive, step, rises);
    }

    private static void RequireNumber<T>(T value, string name) where T : INumber<T>
    {
        if (T.IsNaN(Throw.IfNull(value, name)))
        {
            throw new ArgumentOutOfRangeException(name);
        }
    }

    private static IEnumerable<T> CountForever<T>(T value, T step) where T : IAdditionOperators<T, T, T>
    {
        for (; ; value += step)
        {
            yield return value;
        }
    }

    // A step that wraps around, or is too small to change the value, ends the sequence.
    private static IEnumerable<T> CountTo<T>(T value, T last, T step, bool rises) where T : INumber<T>
    {
        T previous;
        do
        {
            yield return value;
            (previous, value) = (value, value + step);
        }
        while (rises ? value > previous && value <= last : value < previous && value >= last);
    }
}
