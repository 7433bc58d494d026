namespace System.Runtime.CompilerServices;

/// <summary>Makes the <see cref="FormattableString"/> of an interpolated string.</summary>
public static class FormattableStringFactory
{
    public static FormattableString Create(string format, params object[] arguments) =>
        new Composite(Throw.IfNull(format, "format"), Throw.IfNull(arguments, "arguments"));

    private sealed class Composite : FormattableString
    {
        private readonly object[] arguments;

        public Composite(string format, object[] arguments)
        {
            Format = format;
            this.arguments = arguments;
        }

        public override string Format { get; }

        public override int ArgumentCount => arguments.Length;

        public override object[] GetArguments() => arguments;

        public override object GetArgument(int index) => arguments[index];

        public override string ToString(IFormatProvider formatProvider) =>
            string.Format(formatProvider, Format, arguments);
    }
}
