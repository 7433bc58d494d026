namespace System.Threading;

/// <summary>Fills a field on first use, with no object to stand for it.</summary>
public static class LazyInitializer
{
    public static T EnsureInitialized<T>(ref T target) where T : class =>
        EnsureInitialized(ref target, Activator.CreateInstance<T>);

    public static T EnsureInitialized<T>(ref T target, Func<T> valueFactory) where T : class =>
        Volatile.Read(ref target) ?? Interlocked.CompareExchange(ref target, Make(valueFactory), null) ?? target;

    public static T EnsureInitialized<T>(ref T target, ref object syncLock, Func<T> valueFactory) where T : class
    {
        lock (EnsureInitialized(ref syncLock))
        {
            return EnsureInitialized(ref target, valueFactory);
        }
    }

    public static T EnsureInitialized<T>(ref T target, ref bool initialized, ref object syncLock) =>
        EnsureInitialized(ref target, ref initialized, ref syncLock, Activator.CreateInstance<T>);

    public static T EnsureInitialized<T>(ref T target, ref bool initialized, ref object syncLock, Func<T> valueFactory)
    {
        lock (EnsureInitialized(ref syncLock))
        {
            if (!initialized)
            {
                (target, initialized) = (valueFactory(), true);
            }

            return target;
        }
    }

    private static T Make<T>(Func<T> valueFactory) where T : class =>
        valueFactory() ?? throw new InvalidOperationException("ValueFactory returned null.");
}
