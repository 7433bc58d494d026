namespace System.Threading.Channels;

/// <summary>The settings of a channel. Those here are hints, and a channel behaves the same without them.</summary>
public abstract class ChannelOptions
{
    public bool SingleWriter { get; set; }

    public bool SingleReader { get; set; }

    public bool AllowSynchronousContinuations { get; set; }
}

/// <summary>The settings of a channel that holds any number of items.</summary>
public sealed class UnboundedChannelOptions : ChannelOptions;

/// <summary>The settings of a channel that holds a limited number of items.</summary>
public sealed class BoundedChannelOptions : ChannelOptions
{
    public BoundedChannelOptions(int capacity) => Capacity = capacity;

    public int Capacity
    {
        get;
        set => field = value >= 0 ? value : throw new ArgumentOutOfRangeException("capacity");
    }

    public BoundedChannelFullMode FullMode { get; set; }
}

/// <summary>What a write to a full channel does.</summary>
public enum BoundedChannelFullMode
{
    Wait,
    DropNewest,
    DropOldest,
    DropWrite,
}
