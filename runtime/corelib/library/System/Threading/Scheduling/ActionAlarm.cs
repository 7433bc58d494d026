namespace System.Threading;

/// <summary>An alarm that calls a delegate.</summary>
internal sealed class ActionAlarm(Action action) : Alarm
{
    public override void Execute() => action();
}
