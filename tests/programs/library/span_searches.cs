// Searches of spans, with the one odd element at every place in every length around a vector's.
Sweep<byte>(1, 200, 7);
Sweep<char>('a', '\u6100', '\uffff');
Sweep<int>(5, 5 + (1 << 24), -1);
Sweep<long>(-3, -3 + (1L << 40), 0);
Sweep<short>(-1, 255, 3);

var days = Enumerable.Repeat(DayOfWeek.Monday, 40).Append(DayOfWeek.Friday).ToList();
Console.WriteLine($"{days.IndexOf(DayOfWeek.Friday)} {days.LastIndexOf(DayOfWeek.Monday)} {days.Contains(DayOfWeek.Sunday)}");

static void Sweep<T>(T usual, T odd, T absent) where T : IEquatable<T>, IComparable<T>
{
    long hash = 0;
    foreach (int length in new[] { 0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 50 })
    {
        ReadOnlySpan<T> plain = Enumerable.Repeat(usual, length + length % 3).ToArray();
        for (int place = 0; place < length + 2; place++)
        {
            // The odd element may lie just outside the span, where it must not be found.
            T[] padded = Enumerable.Repeat(usual, length + 2).ToArray();
            padded[place] = odd;
            ReadOnlySpan<T> span = padded.AsSpan(1, length);
            ReadOnlySpan<int> answers =
            [
                span.IndexOf(odd), span.LastIndexOf(odd), span.LastIndexOf(usual), span.IndexOfAny(absent, odd),
                span.LastIndexOfAny([odd, absent, absent, absent]), span.IndexOfAnyExcept(usual),
                span.LastIndexOfAnyExcept([usual, absent]), span.IndexOfAny([]), span.CommonPrefixLength(plain),
                Math.Sign(span.SequenceCompareTo(plain)), span.Count(usual), plain.StartsWith(span) ? 1 : 0,
            ];
            foreach (int answer in answers) hash = hash * 31 + answer;
            padded.AsSpan(1, length).Replace(usual, absent);
            foreach (T element in padded) hash = hash * 31 + Math.Sign(element.CompareTo(usual));
        }
    }
    Console.WriteLine($"{typeof(T).Name}: {hash}");
}
