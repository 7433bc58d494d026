namespace System.Timers;

public delegate void ElapsedEventHandler(object sender, ElapsedEventArgs e);

/// <summary>When a <see cref="Timer"/> went off.</summary>
public sealed class ElapsedEventArgs(DateTime signalTime) : EventArgs
{
    public DateTime SignalTime => signalTime;
}
