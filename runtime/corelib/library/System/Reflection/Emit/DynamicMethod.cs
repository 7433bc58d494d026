using System.Runtime.CompilerServices;

namespace System.Reflection.Emit;

/// <summary>
/// A static method that is written at run time. It is verified when first used, and freed with its last delegate. It
/// can
/// reach what reflection can, whatever its owner and whatever is said of visibility.
/// </summary>
public sealed class DynamicMethod : MethodInfo
{
    internal readonly Type[] ParameterTypes;
    /// <summary>The method that was loaded for this one, once it has been.</summary>
    internal MethodInfo Defined;
    private readonly ILGenerator generator = new();
    private ParameterInfo[] parameters;

    public DynamicMethod(string name, Type returnType, Type[] parameterTypes)
        : base(new Member(Throw.IfNull(name, "name")))
    {
        ReturnType = returnType ?? typeof(void);
        ParameterTypes = (Type[])parameterTypes?.Clone() ?? new Type[0];
        foreach (var type in ParameterTypes)
        {
            if (type == null || type == typeof(void))
            {
                Throw.Argument("A parameter type cannot be null or void.", "parameterTypes");
            }
        }
    }

    public DynamicMethod(string name, Type returnType, Type[] parameterTypes, bool restrictedSkipVisibility)
        : this(name, returnType, parameterTypes)
    {
    }

    public DynamicMethod(string name, Type returnType, Type[] parameterTypes, Type owner, bool skipVisibility = false)
        : this(name, returnType, parameterTypes) => Throw.IfNull(owner, "owner");

    public DynamicMethod(string name, Type returnType, Type[] parameterTypes, Module m, bool skipVisibility = false)
        : this(name, returnType, parameterTypes) => Throw.IfNull(m, "m");

    public DynamicMethod(
        string name, MethodAttributes attributes, CallingConventions callingConvention, Type returnType,
        Type[] parameterTypes, Type owner, bool skipVisibility)
        : this(name, returnType, parameterTypes, owner) => RequirePlain(attributes, callingConvention);

    public DynamicMethod(
        string name, MethodAttributes attributes, CallingConventions callingConvention, Type returnType,
        Type[] parameterTypes, Module m, bool skipVisibility)
        : this(name, returnType, parameterTypes, m) => RequirePlain(attributes, callingConvention);

    public override Type ReturnType { get; }

    public override ParameterInfo ReturnParameter => new(this, ReturnType, -1);

    /// <summary>Locals start as zero whatever this says.</summary>
    public bool InitLocals { get; set; } = true;

    internal override ParameterInfo[] Signature
    {
        get
        {
            int position = 0;
            return parameters ??= Array.ConvertAll(ParameterTypes, type => new ParameterInfo(this, type, position++));
        }
    }

    public ILGenerator GetILGenerator() => generator;

    public ILGenerator GetILGenerator(int streamSize) => generator;

    public override bool Equals(object obj) => (object)this == obj;

    public override int GetHashCode() => RuntimeHelpers.GetHashCode(this);

    internal override Delegate Bind(Type delegateType, object target) => Complete().Bind(delegateType, target);

    internal override Invoker NewInvoker() => Complete().NewInvoker();

    private static void RequirePlain(MethodAttributes attributes, CallingConventions convention)
    {
        if (attributes != (MethodAttributes.Public | MethodAttributes.Static)
            || convention != CallingConventions.Standard)
        {
            throw new NotSupportedException("A DynamicMethod must be public and static, with the standard convention.");
        }
    }

    private MethodInfo Complete()
    {
        if (Defined is null)
        {
            MethodWriter.Complete(this);
        }

        return Defined;
    }
}
