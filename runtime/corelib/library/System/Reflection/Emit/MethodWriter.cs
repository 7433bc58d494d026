using System.Collections.Generic;

namespace System.Reflection.Emit;

/// <summary>
/// Hands a dynamic method to the virtual machine, along with those that it calls and that are not yet defined.
/// </summary>
/// <remarks>
/// All is written as numbers. A list starts with its length, and types and texts are indices into tables.
/// <code>
/// method      = name, result, list of parameters, list of locals, list of clauses, list of instructions
/// clause      = start, end, handler's start, handler's end, kind, [type caught | filter's start]
/// instruction = name, byte offset, kind of operand, [operand]
/// member      = declaring type, token, list of type arguments
/// </code>
/// The virtual machine trusts a token to be its type's, so both are read from one <see cref="Member"/>, into lists that
/// no script sees. It trusts nothing else.
/// </remarks>
internal sealed class MethodWriter
{
    private readonly List<long> words = new();
    private readonly List<Type> types = new();
    private readonly List<string> texts = new();
    private readonly List<DynamicMethod> methods = new();
    /// <summary>Where each type, text and method is in its list.</summary>
    private readonly Dictionary<object, int> indices = new();

    public static void Complete(DynamicMethod first)
    {
        var writer = new MethodWriter();
        writer.Add(0);
        writer.IndexIn(writer.methods, first);
        for (int i = 0; i < writer.methods.Count; i++)
        {
            writer.Write(writer.methods[i]);
        }

        writer.words[0] = writer.methods.Count;
        var defined = Define(writer.words.ToArray(), writer.types.ToArray(), writer.texts.ToArray()).OwnMembers;
        for (int i = 0; i < defined.Length; i++)
        {
            writer.methods[i].Defined ??= (MethodInfo)defined[i];
        }
    }

    /// <summary>Returns a type that declares the methods, in order.</summary>
    private static extern Type Define(long[] words, Type[] types, string[] texts);

    private void Write(DynamicMethod method)
    {
        var il = method.GetILGenerator();
        if (il.Code.Count == 0)
        {
            Throw.InvalidOperation("Method '" + method.Name + "' does not have a method body.");
        }

        if (il.HasOpenBlock)
        {
            throw new NotSupportedException("The IL Generator cannot be used while there are unclosed exceptions.");
        }

        Add(IndexIn(texts, method.Name));
        Add(IndexIn(types, method.ReturnType));
        Write(method.ParameterTypes);
        Write(il.Locals.ToArray());
        var (clauses, code) = (il.Clauses.ToArray(), il.Code.ToArray());
        Add(clauses.Length);
        foreach (var clause in clauses)
        {
            Write(clause);
        }

        Add(code.Length);
        foreach (var instruction in code)
        {
            Write(instruction, il);
        }
    }

    private void Write(ExceptionClause clause)
    {
        Add(clause.Start);
        Add(clause.End);
        Add(clause.HandlerStart);
        Add(clause.HandlerEnd);
        Add((int)clause.Kind);
        if (clause.Kind is HandlerKind.Catch or HandlerKind.FilteredCatch)
        {
            Add(clause.Kind == HandlerKind.Catch ? IndexIn(types, clause.Caught) : clause.FilterStart);
        }
    }

    private void Write(Instruction instruction, ILGenerator il)
    {
        Add(IndexIn(texts, instruction.Name));
        Add(instruction.Offset);
        if (instruction.Kind == OperandKind.Member)
        {
            Write((MemberInfo)instruction.Value);
            return;
        }

        // A race can tear an instruction, but gives it only a kind that the generator uses.
        Add((int)instruction.Kind);
        switch (instruction.Kind)
        {
            case OperandKind.Integer or OperandKind.Float:
                Add(instruction.Number);
                break;
            case OperandKind.Text:
                Add(IndexIn(texts, (string)instruction.Value));
                break;
            case OperandKind.Type:
                Add(IndexIn(types, (Type)instruction.Value));
                break;
            case OperandKind.Label:
                Add(il.PlaceOf((int)instruction.Number));
                break;
            case OperandKind.Labels:
                int[] labels = (int[])instruction.Value;
                Add(labels.Length);
                foreach (int label in labels)
                {
                    Add(il.PlaceOf(label));
                }

                break;
        }
    }

    private void Write(MemberInfo info)
    {
        var dynamic = info as DynamicMethod;
        if (dynamic is { Defined: null })
        {
            Add((int)OperandKind.Sibling);
            Add(IndexIn(methods, dynamic));
            return;
        }

        var member = (dynamic?.Defined ?? info).member;
        Add((int)OperandKind.Member);
        Add(IndexIn(types, member.Owner));
        Add(member.Token);
        Write(member.TypeArguments ?? new Type[0]);
    }

    private void Write(Type[] list)
    {
        Add(list.Length);
        foreach (var type in list)
        {
            Add(IndexIn(types, type));
        }
    }

    private void Add(long word) => words.Add(word);

    /// <summary>Null throws, so no table holds one.</summary>
    private int IndexIn<T>(List<T> table, T item) where T : class
    {
        if (!indices.TryGetValue(item, out int index))
        {
            indices[item] = index = table.Count;
            table.Add(item);
        }

        return index;
    }
}
