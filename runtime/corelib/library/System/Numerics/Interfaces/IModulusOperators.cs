namespace System.Numerics;

/// <summary>A type with the operator <c>%</c>.</summary>
public interface IModulusOperators<TSelf, TOther, TResult> where TSelf : IModulusOperators<TSelf, TOther, TResult>
{
    static abstract TResult operator %(TSelf left, TOther right);
}
