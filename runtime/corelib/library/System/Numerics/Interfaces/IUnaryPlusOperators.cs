namespace System.Numerics;

/// <summary>A type with the unary operator <c>+</c>.</summary>
public interface IUnaryPlusOperators<TSelf, TResult> where TSelf : IUnaryPlusOperators<TSelf, TResult>
{
    static abstract TResult operator +(TSelf value);
}
