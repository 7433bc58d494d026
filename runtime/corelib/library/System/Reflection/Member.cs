namespace System.Reflection;

/// <summary>Names a field, method, property or event, and holds what all of them have.</summary>
internal sealed class Member
{
    private const int MethodKind = 1;
    private const int FieldKind = 2;
    private const int PropertyKind = 3;

    public readonly Type Owner;
    public readonly long Token;
    public readonly string Name;
    /// <summary>Those of a constructed generic method; else null.</summary>
    public readonly Type[] TypeArguments;
    private readonly MemberTraits traits;

    public Member(Type owner, long token, Type[] typeArguments)
    {
        Owner = owner;
        Token = token;
        TypeArguments = typeArguments;
        Name = MemberMetadata.Name(owner, token, -1);
        traits = MemberMetadata.Traits(owner, token);
    }

    /// <summary>Stands for a public static method that has no metadata, and so no owner.</summary>
    public Member(string name)
    {
        Name = name;
        traits = MemberTraits.Static | (MemberTraits)((int)Access.Public << 24);
    }

    public Access Access => (Access)((int)traits >> 24);

    /// <summary>The access as the low bits of the public flags, which put internal before protected.</summary>
    public int AccessFlags => Access == Access.Protected ? 4 : Access == Access.Internal ? 3 : (int)Access + 1;

    public AttributeSite Site => new AttributeSite(Owner, Token, -1);

    /// <summary>The type of a field, property or event, or what a method returns.</summary>
    public Type ValueType => field ??= MemberMetadata.TypeOf(Owner, Token, -1, TypeArguments);

    public static MemberInfo[] AllOf(Type type)
    {
        long[] tokens = MemberMetadata.Tokens(type);
        Type[] nested = TypeMetadata.Nested(type);
        var members = new MemberInfo[tokens.Length + nested.Length];
        for (int i = 0; i < members.Length; i++)
        {
            members[i] = i < tokens.Length ? new Member(type, tokens[i], null).ToInfo() : nested[i - tokens.Length];
        }

        return members;
    }

    public static MethodBase MethodAt(nint cell)
    {
        if (MemberMetadata.EntryOwner(cell) is not { } owner)
        {
            return null;
        }

        Type[] arguments = MemberMetadata.EntryArguments(cell);
        var method = (MethodBase)Find(owner, MemberMetadata.EntryToken(cell));
        return arguments.Length == 0 ? method : ((MethodInfo)method).MakeGenericMethod(arguments);
    }

    public static FieldInfo FieldAt(Type owner, int index) =>
        (FieldInfo)Find(owner, (long)FieldKind << 32 | (uint)index);

    public bool Has(MemberTraits trait) => (traits & trait) != 0;

    public MethodInfo Accessor(bool second, bool nonPublic)
    {
        long token = MemberMetadata.Accessor(Owner, Token, second);
        var method = token == 0 ? null : (MethodInfo)Find(Owner, token);
        return nonPublic || method?.IsPublic == true ? method : null;
    }

    public ParameterInfo[] Parameters(MemberInfo info)
    {
        var parameters = new ParameterInfo[MemberMetadata.ParameterCount(Owner, Token)];
        for (int i = 0; i < parameters.Length; i++)
        {
            parameters[i] = new ParameterInfo(info, this, i);
        }

        return parameters;
    }

    /// <summary>
    /// A member that scripts cannot reach is not listed. It can be looked at, but refuses to be used.
    /// </summary>
    private static MemberInfo Find(Type owner, long token)
    {
        foreach (var info in owner.OwnMembers)
        {
            if (info.Site.Token == token)
            {
                return info;
            }
        }

        return new Member(owner, token, null).ToInfo();
    }

    private MemberInfo ToInfo() => (int)(Token >> 32) switch
    {
        MethodKind when Name is ".ctor" or ".cctor" => new ConstructorInfo(this),
        MethodKind => new MethodInfo(this),
        FieldKind => new FieldInfo(this),
        PropertyKind => new PropertyInfo(this),
        _ => new EventInfo(this),
    };
}
