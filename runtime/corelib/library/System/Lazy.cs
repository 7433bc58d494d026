using System.Runtime;
using System.Runtime.ExceptionServices;
using System.Threading;

namespace System;

/// <summary>A value that is made when it is first needed.</summary>
public class Lazy<T>
{
    // Null once the value is there. It is also the lock under which the value is made.
    private volatile Recipe recipe;
    private T value;

    public Lazy() : this(true)
    {
    }

    public Lazy(T value) => this.value = value;

    public Lazy(bool isThreadSafe) : this(Intrinsic.New<T>, isThreadSafe)
    {
    }

    public Lazy(LazyThreadSafetyMode mode) : this(Intrinsic.New<T>, mode)
    {
    }

    public Lazy(Func<T> valueFactory) : this(valueFactory, true)
    {
    }

    public Lazy(Func<T> valueFactory, bool isThreadSafe)
        : this(valueFactory, isThreadSafe ? LazyThreadSafetyMode.ExecutionAndPublication : LazyThreadSafetyMode.None)
    {
    }

    public Lazy(Func<T> valueFactory, LazyThreadSafetyMode mode) =>
        recipe = new Recipe(Throw.IfNull(valueFactory, "valueFactory"), mode == LazyThreadSafetyMode.PublicationOnly);

    public bool IsValueCreated => recipe == null;

    public T Value => recipe is { } pending ? Make(pending) : value;

    public override string ToString() => IsValueCreated ? Value.ToString() : "Value is not created.";

    private T Make(Recipe pending)
    {
        T raced = pending.MayRace ? pending.Factory() : default;
        lock (pending)
        {
            if (recipe != null)
            {
                value = pending.MayRace ? raced : pending.RunOnce();
                recipe = null;
            }

            return value;
        }
    }

    private sealed class Recipe(Func<T> factory, bool mayRace)
    {
        public readonly Func<T> Factory = factory;
        public readonly bool MayRace = mayRace;
        private bool hasStarted;
        private ExceptionDispatchInfo failure;

        /// <summary>Runs the factory, or throws again what it threw.</summary>
        public T RunOnce()
        {
            failure?.Throw();
            if (hasStarted)
            {
                Throw.InvalidOperation("ValueFactory attempted to access the Value property of this instance.");
            }

            hasStarted = true;
            try
            {
                return Factory();
            }
            catch (Exception thrown)
            {
                failure = ExceptionDispatchInfo.Capture(thrown);
                throw;
            }
        }
    }
}
