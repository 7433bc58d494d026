namespace System.Text.Json.Serialization;

// The attributes that the serializer reads. Each is a line or two, so they share a file.

public abstract class JsonAttribute : Attribute;

public sealed class JsonConstructorAttribute : JsonAttribute;

public sealed class JsonIncludeAttribute : JsonAttribute;

public sealed class JsonRequiredAttribute : JsonAttribute;

public sealed class JsonExtensionDataAttribute : JsonAttribute;

public sealed class JsonIgnoreAttribute : JsonAttribute
{
    public JsonIgnoreCondition Condition { get; set; } = JsonIgnoreCondition.Always;
}

public sealed class JsonPropertyNameAttribute(string name) : JsonAttribute
{
    public string Name => name;
}

public sealed class JsonStringEnumMemberNameAttribute(string name) : Attribute
{
    public string Name => name;
}

public sealed class JsonPropertyOrderAttribute(int order) : JsonAttribute
{
    public int Order => order;
}

public sealed class JsonNumberHandlingAttribute(JsonNumberHandling handling) : JsonAttribute
{
    public JsonNumberHandling Handling => handling;
}

public class JsonUnmappedMemberHandlingAttribute(JsonUnmappedMemberHandling unmappedMemberHandling) : JsonAttribute
{
    public JsonUnmappedMemberHandling UnmappedMemberHandling => unmappedMemberHandling;
}

public class JsonConverterAttribute(Type converterType) : JsonAttribute
{
    public Type ConverterType => converterType;
}

public sealed class JsonPolymorphicAttribute : JsonAttribute
{
    public string TypeDiscriminatorPropertyName { get; set; }
}

[AttributeUsage(AttributeTargets.Class | AttributeTargets.Interface, AllowMultiple = true, Inherited = false)]
public class JsonDerivedTypeAttribute(Type derivedType) : JsonAttribute
{
    public JsonDerivedTypeAttribute(Type derivedType, string typeDiscriminator) : this(derivedType) =>
        TypeDiscriminator = typeDiscriminator;

    public JsonDerivedTypeAttribute(Type derivedType, int typeDiscriminator) : this(derivedType) =>
        TypeDiscriminator = typeDiscriminator;

    public Type DerivedType => derivedType;

    public object TypeDiscriminator { get; }
}
