namespace System.Runtime.Serialization;

/// <summary>An object that can put its state into named values. Claret has no formatter that asks it to.</summary>
public interface ISerializable
{
    void GetObjectData(SerializationInfo info, StreamingContext context);
}
