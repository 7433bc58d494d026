using System.Globalization;
using System.Runtime.ExceptionServices;

namespace System.Reflection;

/// <summary>A method or a constructor.</summary>
public abstract class MethodBase : MemberInfo
{
    private ParameterInfo[] parameters;
    private Invoker invoker;

    internal MethodBase(Member member) : base(member)
    {
    }

    public bool IsStatic => member.Has(MemberTraits.Static);

    public bool IsVirtual => member.Has(MemberTraits.Virtual);

    public bool IsAbstract => member.Has(MemberTraits.Abstract);

    public bool IsFinal => member.Has(MemberTraits.Sealed);

    public bool IsSpecialName => member.Has(MemberTraits.SpecialName);

    public bool IsConstructor => this is ConstructorInfo && !IsStatic;

    public bool IsPublic => Access == Access.Public;

    public bool IsPrivate => Access == Access.Private;

    public bool IsFamily => Access == Access.Protected;

    public bool IsAssembly => Access == Access.Internal;

    public bool IsFamilyOrAssembly => Access == Access.ProtectedInternal;

    public bool IsFamilyAndAssembly => Access == Access.PrivateProtected;

    public bool IsHideBySig => true;

    public MethodAttributes Attributes => (MethodAttributes)member.AccessFlags | MethodAttributes.HideBySig
        | (IsStatic ? MethodAttributes.Static : 0) | (IsFinal ? MethodAttributes.Final : 0)
        | (IsVirtual ? MethodAttributes.Virtual | (Overridden == null ? MethodAttributes.NewSlot : 0) : 0)
        | (IsAbstract ? MethodAttributes.Abstract : 0) | (IsSpecialName ? MethodAttributes.SpecialName : 0)
        | (this is ConstructorInfo ? MethodAttributes.RTSpecialName : 0);

    public bool IsGenericMethod => member.Has(MemberTraits.Generic);

    public bool IsGenericMethodDefinition => IsGenericMethod && member.TypeArguments == null;

    public bool IsConstructedGenericMethod => member.TypeArguments != null;

    public bool ContainsGenericParameters =>
        DeclaringType?.ContainsGenericParameters == true
            || Array.Exists(GetGenericArguments(), type => type.ContainsGenericParameters);

    internal override ParameterInfo[] Signature => parameters ??= member.Parameters(this);

    public static MethodBase GetCurrentMethod() => Member.MethodAt(MemberMetadata.CallingEntry());

    public ParameterInfo[] GetParameters() => (ParameterInfo[])Signature.Clone();

    public Type[] GetGenericArguments() => member.TypeArguments is { } arguments
        ? (Type[])arguments.Clone()
        : IsGenericMethod ? MemberMetadata.GenericParameters(member.Owner, member.Token) : new Type[0];

    /// <summary>A constructor ignores the object, and makes a new one.</summary>
    public object Invoke(object obj, object[] parameters) => (invoker ?? Prepare())(obj, parameters);

    public object Invoke(object obj, BindingFlags invokeAttr, Binder binder, object[] parameters, CultureInfo culture)
    {
        try
        {
            return Invoke(obj, parameters);
        }
        catch (TargetInvocationException wrapped) when ((invokeAttr & BindingFlags.DoNotWrapExceptions) != 0)
        {
            ExceptionDispatchInfo.Throw(wrapped.InnerException);
            throw;
        }
    }

    internal virtual Invoker NewInvoker() =>
        MemberMetadata.MethodInvoker(member.Owner, member.Token, member.TypeArguments);

    private Invoker Prepare()
    {
        var compiled = NewInvoker();
        return invoker = Array.Exists(Signature, parameter => parameter.HasDefaultValue)
            ? WithDefaults(compiled)
            : compiled;
    }

    private Invoker WithDefaults(Invoker compiled) => (target, arguments) =>
    {
        for (int i = 0; arguments?.Length == parameters.Length && i < arguments.Length; i++)
        {
            if (arguments[i] is Missing && parameters[i].HasDefaultValue)
            {
                arguments[i] = parameters[i].DefaultValue;
            }
        }

        return compiled(target, arguments);
    };
}
