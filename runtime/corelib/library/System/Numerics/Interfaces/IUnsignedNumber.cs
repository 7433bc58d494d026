namespace System.Numerics;

/// <summary>A number that cannot be negative.</summary>
public interface IUnsignedNumber<TSelf> : INumberBase<TSelf> where TSelf : IUnsignedNumber<TSelf>
{
}
