namespace System.Text.Json;

/// <summary>Turns the names of members into the names of JSON properties.</summary>
public abstract class JsonNamingPolicy
{
    public static JsonNamingPolicy CamelCase { get; } = new Camel();

    public static JsonNamingPolicy SnakeCaseLower { get; } = new Separated('_', false);

    public static JsonNamingPolicy SnakeCaseUpper { get; } = new Separated('_', true);

    public static JsonNamingPolicy KebabCaseLower { get; } = new Separated('-', false);

    public static JsonNamingPolicy KebabCaseUpper { get; } = new Separated('-', true);

    public abstract string ConvertName(string name);

    /// <summary>Whether a capital follows a word, or is the last of several and leads into small letters.</summary>
    private static bool StartsWord(string name, int index) => index > 0 && char.IsUpper(name[index])
        && char.IsLetterOrDigit(name[index - 1])
        && (!char.IsUpper(name[index - 1]) || (index + 1 < name.Length && char.IsLower(name[index + 1])));

    private sealed class Camel : JsonNamingPolicy
    {
        public override string ConvertName(string name)
        {
            int length = 0;
            while (length < name.Length && char.IsUpper(name[length]) && !StartsWord(name, length))
            {
                length++;
            }

            return name[..length].ToLowerInvariant() + name[length..];
        }
    }

    private sealed class Separated(char separator, bool isUpper) : JsonNamingPolicy
    {
        public override string ConvertName(string name)
        {
            var words = new StringBuilder();
            for (int i = 0; i < name.Length; i++)
            {
                words.Append(separator, StartsWord(name, i) ? 1 : 0).Append(name[i] == ' ' ? separator : name[i]);
            }

            return isUpper ? words.ToString().ToUpperInvariant() : words.ToString().ToLowerInvariant();
        }
    }
}
