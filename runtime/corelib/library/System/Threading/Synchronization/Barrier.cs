namespace System.Threading;

/// <summary>Holds each of several threads until all have come, phase after phase.</summary>
public partial class Barrier : IDisposable
{
    private readonly object gate = new();
    private readonly Action<Barrier> postPhaseAction;
    private int arrived;
    private Exception postPhaseFailure;

    public Barrier(int participantCount, Action<Barrier> postPhaseAction = null)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(participantCount);
        (ParticipantCount, this.postPhaseAction) = (participantCount, postPhaseAction);
    }

    public int ParticipantCount { get; private set; }

    public int ParticipantsRemaining => ParticipantCount - arrived;

    public long CurrentPhaseNumber { get; private set; }

    public long AddParticipant() => AddParticipants(1);

    public long AddParticipants(int participantCount)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(participantCount);
        lock (gate)
        {
            ParticipantCount += participantCount;
            return CurrentPhaseNumber;
        }
    }

    public void RemoveParticipant() => RemoveParticipants(1);

    public void RemoveParticipants(int participantCount)
    {
        lock (gate)
        {
            ArgumentOutOfRangeException.ThrowIfNegativeOrZero(participantCount);
            ArgumentOutOfRangeException.ThrowIfGreaterThan(participantCount, ParticipantsRemaining);
            ParticipantCount -= participantCount;
            EndPhaseIfFull();
        }
    }

    public bool SignalAndWait(int millisecondsTimeout, CancellationToken cancellationToken)
    {
        cancellationToken.ThrowIfCancellationRequested();
        lock (gate)
        {
            if (ParticipantsRemaining == 0)
            {
                Throw.InvalidOperation("The barrier has no participant left to signal.");
            }

            long phase = CurrentPhaseNumber;
            arrived++;
            try
            {
                EndPhaseIfFull();
                if (!Pump.WaitUntil(gate, () => CurrentPhaseNumber != phase, millisecondsTimeout, cancellationToken))
                {
                    return false;
                }
            }
            finally
            {
                arrived -= CurrentPhaseNumber == phase ? 1 : 0;
            }

            return postPhaseFailure == null ? true : throw new BarrierPostPhaseException(null, postPhaseFailure);
        }
    }

    public void Dispose()
    {
    }

    private void EndPhaseIfFull()
    {
        if (arrived == 0 || arrived < ParticipantCount)
        {
            return;
        }

        postPhaseFailure = null;
        try
        {
            postPhaseAction?.Invoke(this);
        }
        catch (Exception failure)
        {
            postPhaseFailure = failure;
        }

        arrived = 0;
        CurrentPhaseNumber++;
        Monitor.PulseAll(gate);
    }
}
