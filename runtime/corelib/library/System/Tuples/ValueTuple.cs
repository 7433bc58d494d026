using System.Runtime.CompilerServices;

namespace System;

/// <summary>The tuple of no items, and the maker of the others.</summary>
public partial struct ValueTuple : IEquatable<ValueTuple>, IComparable<ValueTuple>, ITuple
{
    int ITuple.Length => 0;

    object ITuple.this[int index] => throw new IndexOutOfRangeException();

    public static ValueTuple Create() => default;

    public bool Equals(ValueTuple other) => true;

    public override bool Equals(object obj) => obj is ValueTuple;

    public override int GetHashCode() => 0;

    public int CompareTo(ValueTuple other) => 0;

    public override string ToString() => "()";

    internal static string Format(ITuple tuple)
    {
        string text = "(";
        for (int index = 0; index < tuple.Length; index++)
        {
            text = string.Concat(text, index == 0 ? "" : ", ", tuple[index]?.ToString());
        }

        return text + ")";
    }
}
