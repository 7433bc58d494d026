namespace System.Runtime.Serialization;

/// <summary>An object that a formatter tells when all has been read.</summary>
public interface IDeserializationCallback
{
    void OnDeserialization(object sender);
}
