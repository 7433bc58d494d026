namespace System.Threading;

/// <summary>An async local of any type.</summary>
internal interface IAsyncLocal
{
    /// <summary>Tells its handler, if the two values differ.</summary>
    void Announce(object previous, object current, bool isSwitch);
}
