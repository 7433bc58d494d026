using System.Collections.Generic;

namespace System.Runtime.Serialization;

/// <summary>The named values that stand for an object.</summary>
public sealed class SerializationInfo(Type type, IFormatterConverter converter)
{
    private readonly Dictionary<string, object> values = new();

    public Type ObjectType { get; private set; } = type;

    public int MemberCount => values.Count;

    public void SetType(Type type) => ObjectType = type;

    public void AddValue(string name, object value, Type type = null)
    {
        if (!values.TryAdd(name, value))
        {
            throw new SerializationException("Cannot add the same member twice to a SerializationInfo object.");
        }
    }

    public object GetValue(string name, Type type) => !values.TryGetValue(name, out object value)
        ? throw new SerializationException($"Member '{name}' was not found.")
        : value == null || type.IsInstanceOfType(value) ? value : converter.Convert(value, type);

    public bool GetBoolean(string name) => Get<bool>(name);

    public byte GetByte(string name) => Get<byte>(name);

    public char GetChar(string name) => Get<char>(name);

    public short GetInt16(string name) => Get<short>(name);

    public int GetInt32(string name) => Get<int>(name);

    public uint GetUInt32(string name) => Get<uint>(name);

    public long GetInt64(string name) => Get<long>(name);

    public ulong GetUInt64(string name) => Get<ulong>(name);

    public float GetSingle(string name) => Get<float>(name);

    public double GetDouble(string name) => Get<double>(name);

    public decimal GetDecimal(string name) => Get<decimal>(name);

    public DateTime GetDateTime(string name) => Get<DateTime>(name);

    public string GetString(string name) => Get<string>(name);

    private T Get<T>(string name) => (T)GetValue(name, typeof(T));
}
