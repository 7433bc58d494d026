namespace System.Collections.Generic;

/// <summary>A position in a sequence.</summary>
public interface IEnumerator<out T> : IDisposable, IEnumerator where T : allows ref struct
{
    new T Current { get; }
}
