namespace System.Numerics;

/// <summary>A type with a least and a greatest value.</summary>
public interface IMinMaxValue<TSelf> where TSelf : IMinMaxValue<TSelf>
{
    static abstract TSelf MinValue { get; }
    static abstract TSelf MaxValue { get; }
}
