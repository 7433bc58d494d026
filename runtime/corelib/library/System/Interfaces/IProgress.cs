namespace System;

/// <summary>Is told how far an operation has come.</summary>
public interface IProgress<in T>
{
    void Report(T value);
}
