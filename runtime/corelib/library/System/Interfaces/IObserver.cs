namespace System;

/// <summary>Receives what an <see cref="IObservable{T}"/> pushes.</summary>
public interface IObserver<in T>
{
    void OnCompleted();

    void OnError(Exception error);

    void OnNext(T value);
}
