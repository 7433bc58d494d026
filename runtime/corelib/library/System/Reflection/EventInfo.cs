namespace System.Reflection;

/// <summary>An event.</summary>
public sealed class EventInfo : MemberInfo
{
    internal EventInfo(Member member) : base(member)
    {
    }

    public override MemberTypes MemberType => MemberTypes.Event;

    public bool IsSpecialName => false;

    public Type EventHandlerType => member.ValueType;

    public MethodInfo AddMethod => GetAddMethod(true);

    public MethodInfo RemoveMethod => GetRemoveMethod(true);

    public MethodInfo GetAddMethod(bool nonPublic = false) => member.Accessor(false, nonPublic);

    public MethodInfo GetRemoveMethod(bool nonPublic = false) => member.Accessor(true, nonPublic);

    public void AddEventHandler(object target, Delegate handler) => AddMethod.Invoke(target, new object[] { handler });

    public void RemoveEventHandler(object target, Delegate handler) =>
        RemoveMethod.Invoke(target, new object[] { handler });

    public override string ToString() => Brief(EventHandlerType) + " " + Name;
}
