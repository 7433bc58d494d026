namespace System;

/// <summary>Holds something that must be released.</summary>
public interface IDisposable
{
    void Dispose();
}
