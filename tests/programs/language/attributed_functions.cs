// Attributes that give a function its code or its defaults, or that reflection reads from it.
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

var twice = [Note("lambda")] ([Note("parameter")] int value = 4) => value * 2;
ParameterInfo parameter = twice.Method.GetParameters()[0];
Console.WriteLine(twice.Method.GetCustomAttribute<NoteAttribute>().Text);
Console.WriteLine($"{parameter.GetCustomAttribute<NoteAttribute>().Text} {parameter.DefaultValue}");

Secret(new Safe()) += 1;
Console.WriteLine(Secret(new Safe()));
Console.WriteLine(Halve());
Console.WriteLine(Same(1, 2, 3).Length);

[UnsafeAccessor(UnsafeAccessorKind.Field, Name = "code")]
static extern ref int Secret(Safe safe);

static double Halve([Optional, DefaultParameterValue(5)] double value) => value / 2;

static ReadOnlySpan<int> Same([UnscopedRef] params ReadOnlySpan<int> values) => values;

class NoteAttribute(string text) : Attribute
{
    public string Text => text;
}

class Safe
{
    private int code = 1234;

    public override string ToString() => $"{code}";
}
