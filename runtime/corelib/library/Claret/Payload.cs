namespace Claret;

/// <summary>Owns a value of the host's, such as a closure or an error.</summary>
internal sealed class Payload : NativeObject
{
}
