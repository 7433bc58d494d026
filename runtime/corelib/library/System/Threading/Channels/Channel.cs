namespace System.Threading.Channels;

/// <summary>Makes channels.</summary>
public static class Channel
{
    public static Channel<T> CreateUnbounded<T>() => CreateBounded<T>(int.MaxValue);

    public static Channel<T> CreateUnbounded<T>(UnboundedChannelOptions options) => CreateUnbounded<T>();

    public static Channel<T> CreateBounded<T>(int capacity) => CreateBounded<T>(new BoundedChannelOptions(capacity));

    public static Channel<T> CreateBounded<T>(BoundedChannelOptions options, Action<T> itemDropped = null) =>
        new QueueChannel<T>(Throw.IfNull(options, "options").Capacity, options.FullMode, itemDropped);
}

/// <summary>A queue between producers and consumers, whose ends can be awaited.</summary>
public abstract class Channel<T> : Channel<T, T>;

/// <summary>The two ends of a channel.</summary>
public abstract class Channel<TWrite, TRead>
{
    public ChannelReader<TRead> Reader { get; protected set; }

    public ChannelWriter<TWrite> Writer { get; protected set; }

    public static implicit operator ChannelReader<TRead>(Channel<TWrite, TRead> channel) => channel.Reader;

    public static implicit operator ChannelWriter<TWrite>(Channel<TWrite, TRead> channel) => channel.Writer;
}
