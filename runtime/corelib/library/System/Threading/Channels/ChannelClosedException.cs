namespace System.Threading.Channels;

/// <summary>A channel was used after it was completed.</summary>
public class ChannelClosedException(string message, Exception innerException)
    : InvalidOperationException(message ?? "The channel has been closed.", innerException)
{
    public ChannelClosedException(string message = null) : this(message, null)
    {
    }

    public ChannelClosedException(Exception innerException) : this(null, innerException)
    {
    }
}
