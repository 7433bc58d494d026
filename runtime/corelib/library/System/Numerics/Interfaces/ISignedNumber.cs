namespace System.Numerics;

/// <summary>A number that can be negative.</summary>
public interface ISignedNumber<TSelf> : INumberBase<TSelf> where TSelf : ISignedNumber<TSelf>
{
    static virtual TSelf NegativeOne => -TSelf.One;
}
