using System.Collections.Generic;

namespace System.Reflection;

/// <summary>A type, member or parameter as the bearer of attributes. With no owner it has none.</summary>
internal readonly struct AttributeSite
{
    public readonly Type Owner;
    public readonly long Token;
    public readonly int Position;

    public AttributeSite(Type owner, long token, int position)
    {
        Owner = owner;
        Token = token;
        Position = position;
    }

    public bool Has(Type wanted, MemberInfo inheritFrom) => Find(wanted, inheritFrom).Count > 0;

    /// <summary>New instances, in an array of the wanted type.</summary>
    public object[] Create(Type wanted, MemberInfo inheritFrom)
    {
        bool hasArray = !Throw.IfNull(wanted, "attributeType").IsValueType && !wanted.ContainsGenericParameters;
        Type element = hasArray ? wanted : typeof(object);
        if ((Owner == null && inheritFrom is null) || Find(wanted, inheritFrom) is not { Count: > 0 } found)
        {
            return (object[])element.EmptyArray;
        }

        var attributes = (object[])Array.CreateInstance(element, found.Count);
        for (int i = 0; i < attributes.Length; i++)
        {
            var site = found[i].Site;
            attributes[i] =
                MemberMetadata.AttributeMaker(site.Owner, site.Token, site.Position, found[i].Index)(null, null);
        }

        return attributes;
    }

    public List<CustomAttributeData> Describe() =>
        Find(typeof(object), null).ConvertAll(use => new CustomAttributeData(use.Type));

    private List<Use> Find(Type wanted, MemberInfo inheritFrom)
    {
        var found = new List<Use>();
        AddTo(found, Throw.IfNull(wanted, "attributeType"), false);
        for (; inheritFrom is not null; inheritFrom = inheritFrom.Overridden)
        {
            inheritFrom.Site.AddTo(found, wanted, true);
        }

        return found;
    }

    private void AddTo(List<Use> found, Type wanted, bool isInherited)
    {
        Type[] types = Owner == null ? new Type[0] : MemberMetadata.AttributeTypes(Owner, Token, Position);
        for (int i = 0; i < types.Length; i++)
        {
            if (wanted.IsAssignableFrom(types[i]) && (!isInherited || IsInheritedBeside(found, types[i])))
            {
                found.Add(new Use { Site = this, Index = i, Type = types[i] });
            }
        }
    }

    private static bool IsInheritedBeside(List<Use> found, Type type)
    {
        // Every attribute class has a usage, if only that of Attribute, so looking for it must not ask for its own.
        var usage = type == typeof(AttributeUsageAttribute) ? null : type.GetCustomAttribute<AttributeUsageAttribute>();
        return usage?.Inherited != false && (usage?.AllowMultiple == true || !found.Exists(use => use.Type == type));
    }

    private sealed class Use
    {
        public AttributeSite Site;
        public int Index;
        public Type Type;
    }
}
