namespace System.Threading;

/// <summary>What a <see cref="Lazy{T}"/> does when threads race to make its value.</summary>
public enum LazyThreadSafetyMode
{
    None,
    PublicationOnly,
    ExecutionAndPublication,
}
