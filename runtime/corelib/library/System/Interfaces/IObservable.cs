namespace System;

/// <summary>Pushes values to those who subscribe.</summary>
public interface IObservable<out T>
{
    IDisposable Subscribe(IObserver<T> observer);
}
