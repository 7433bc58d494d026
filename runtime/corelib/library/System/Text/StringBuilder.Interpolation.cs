using System.Runtime.CompilerServices;

namespace System.Text;

public sealed partial class StringBuilder
{
    /// <summary>Appends the parts of an interpolated string straight to a builder.</summary>
    [InterpolatedStringHandler]
    public partial struct AppendInterpolatedStringHandler
    {
        private readonly StringBuilder builder;
        private readonly IFormatProvider provider;

        public AppendInterpolatedStringHandler(int literalLength, int formattedCount, StringBuilder stringBuilder) =>
            builder = stringBuilder;

        public AppendInterpolatedStringHandler(
            int literalLength, int formattedCount, StringBuilder stringBuilder, IFormatProvider provider)
        {
            builder = stringBuilder;
            this.provider = provider;
        }

        private ref TextBuffer Text => ref builder.text;
    }
}
