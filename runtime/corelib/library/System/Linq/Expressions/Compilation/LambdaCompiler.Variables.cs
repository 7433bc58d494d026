using System.Collections.Generic;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

namespace System.Linq.Expressions;

// Variables and temporaries. A captured variable lives in a StrongBox, made each time its scope is entered.
internal sealed partial class LambdaCompiler
{
    /// <summary>Where each variable in scope is, or its box. One that is not here is in the environment.</summary>
    private readonly Dictionary<ParameterExpression, Home> homes = new();
    private readonly List<LocalBuilder> spareTemporaries = new();

    private static Type BoxOf(ParameterExpression variable) => typeof(StrongBox<>).MakeGenericType(variable.Type);

    private static FieldInfo FieldOf(ParameterExpression variable) => BoxOf(variable).GetField("Value");

    private void DeclareParameter(ParameterExpression parameter, int position)
    {
        if (!captured.Contains(parameter))
        {
            homes[parameter] = new Home(position, true);
            return;
        }

        if (parameter.IsByRef)
        {
            throw new InvalidOperationException(
                $"Cannot close over byref parameter '{parameter.Name}' referenced in lambda '{method.Name}'");
        }

        Declare(parameter);
        il.Emit(OpCodes.Ldarg, position);
        Store(parameter);
    }

    /// <summary>Returns the declaration that this one hides, for <see cref="Undeclare"/>.</summary>
    private Home Declare(ParameterExpression variable)
    {
        bool isBoxed = captured.Contains(variable);
        var local = il.DeclareLocal(isBoxed ? BoxOf(variable) : variable.Type);
        if (isBoxed)
        {
            il.Emit(OpCodes.Newobj, local.LocalType.GetConstructor([]));
            il.Emit(OpCodes.Stloc, local);
        }

        homes.TryGetValue(variable, out var hidden);
        homes[variable] = new Home(local.LocalIndex, false);
        return hidden;
    }

    private void Undeclare(ParameterExpression variable, Home hidden) => homes[variable] = hidden;

    private void LoadBox(ParameterExpression variable)
    {
        if (homes.TryGetValue(variable, out var home) && home is not null)
        {
            il.Emit(OpCodes.Ldloc, home.Index);
        }
        else
        {
            LoadFromEnvironment(variable, BoxOf(variable));
        }
    }

    private void Load(ParameterExpression variable)
    {
        Access(variable, OpCodes.Ldfld, OpCodes.Ldarg, OpCodes.Ldloc);
        if (variable.IsByRef)
        {
            il.Emit(OpCodes.Ldobj, variable.Type);
        }
    }

    private void LoadAddress(ParameterExpression variable) =>
        Access(variable, OpCodes.Ldflda, variable.IsByRef ? OpCodes.Ldarg : OpCodes.Ldarga, OpCodes.Ldloca);

    /// <summary>Stores the value that is on the stack.</summary>
    private void Store(ParameterExpression variable)
    {
        if (!variable.IsByRef && !captured.Contains(variable))
        {
            il.Emit(homes[variable].IsArgument ? OpCodes.Starg : OpCodes.Stloc, homes[variable].Index);
            return;
        }

        var value = Spill(variable.Type);
        LoadAddress(variable);
        Unspill(value);
        il.Emit(OpCodes.Stobj, variable.Type);
    }

    private void Access(ParameterExpression variable, OpCode ofBox, OpCode ofArgument, OpCode ofLocal)
    {
        if (captured.Contains(variable))
        {
            LoadBox(variable);
            il.Emit(ofBox, FieldOf(variable));
        }
        else
        {
            il.Emit(homes[variable].IsArgument ? ofArgument : ofLocal, homes[variable].Index);
        }
    }

    /// <summary>Moves the top of the stack to a temporary.</summary>
    private LocalBuilder Spill(Type type)
    {
        int spare = spareTemporaries.Count - 1;
        while (spare >= 0 && spareTemporaries[spare].LocalType != type)
        {
            spare--;
        }

        var temporary = spare < 0 ? il.DeclareLocal(type) : spareTemporaries[spare];
        if (spare >= 0)
        {
            spareTemporaries.RemoveAt(spare);
        }

        il.Emit(OpCodes.Stloc, temporary);
        return temporary;
    }

    /// <summary>Loads a temporary for the last time.</summary>
    private void Unspill(LocalBuilder temporary)
    {
        il.Emit(OpCodes.Ldloc, temporary);
        spareTemporaries.Add(temporary);
    }

    private sealed class Home(int index, bool isArgument)
    {
        public readonly int Index = index;
        public readonly bool IsArgument = isArgument;
    }
}
