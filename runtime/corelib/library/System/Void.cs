namespace System;

/// <summary>The result type of a method that returns nothing.</summary>
public struct Void
{
}
