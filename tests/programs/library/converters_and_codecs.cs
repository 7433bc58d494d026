// Type converters, encodings of a script's own, and escaping for the web.
using System.ComponentModel;
using System.Globalization;
using System.Net;
using System.Text;
using System.Web;

(Type, string)[] samples =
[
    (typeof(int), "-12"), (typeof(double?), "2.5"), (typeof(int?), ""), (typeof(DayOfWeek), "friday"),
    (typeof(TimeSpan), "01:02:03"), (typeof(Version), "1.2"), (typeof(bool), "true"), (typeof(Metres), "7m"),
];
foreach (var (type, text) in samples)
{
    TypeConverter converter = TypeDescriptor.GetConverter(type);
    object value = converter.ConvertFromInvariantString(text);
    Console.WriteLine($"{value?.GetType().Name} [{converter.ConvertToInvariantString(value)}]");
}
Console.WriteLine(TypeDescriptor.GetConverter(typeof(Plain)).CanConvertFrom(typeof(string)));
TypeDescriptor.AddAttributes(typeof(Plain), new TypeConverterAttribute(typeof(MetresConverter)));
Console.WriteLine(TypeDescriptor.GetConverter(typeof(Plain)).CanConvertFrom(typeof(string)));

var stream = new MemoryStream();
using (var writer = new StreamWriter(stream, new Successor(), leaveOpen: true))
{
    writer.Write("HAL");
}
stream.EndWrite(stream.BeginWrite("t"u8.ToArray(), 0, 1, null, null));
stream.Position = 0;
var stored = new byte[8];
Console.WriteLine($"{stream.EndRead(stream.BeginRead(stored, 0, 8, null, null))} {(char)stored[0]}");
stream.Position = 0;
Console.WriteLine(new StreamReader(stream, new Successor()).ReadToEnd());

foreach (string text in new[] { "1 + 1 = 2", "é-é€ 😀!", "<a href='x'>&\"~*", "" })
{
    byte[] seven = new UTF7Encoding().GetBytes(text);
    Console.WriteLine($"{Encoding.ASCII.GetString(seven)} {new UTF7Encoding().GetString(seven) == text}");
    Console.WriteLine($"{WebUtility.UrlEncode(text)} {HttpUtility.UrlEncode(text)} {WebUtility.HtmlEncode(text)}");
    Console.WriteLine(WebUtility.UrlDecode(HttpUtility.UrlEncode(text)) == text);
}
Console.WriteLine(WebUtility.UrlDecode("100% %zz+%41%4"));

Console.WriteLine(typeof(List<int>).FindInterfaces((type, name) => type.Name == (string)name, "IList`1").Single());
Console.WriteLine($"{typeof(Plain.Inner).IsNestedFamORAssem} {DateTime.UtcNow.IsDaylightSavingTime()}");

[TypeConverter(typeof(MetresConverter))]
record Metres(int Count);

class Plain
{
    protected internal class Inner;
}

class MetresConverter : TypeConverter
{
    public override bool CanConvertFrom(ITypeDescriptorContext context, Type sourceType) => sourceType == typeof(string);

    public override object ConvertFrom(ITypeDescriptorContext context, CultureInfo culture, object value) =>
        new Metres(int.Parse(((string)value).TrimEnd('m')));
}

class Successor : Encoding
{
    public override int GetMaxByteCount(int charCount) => charCount;

    public override int GetMaxCharCount(int byteCount) => byteCount;

    public override int GetByteCount(char[] chars, int index, int count) => count;

    public override int GetCharCount(byte[] bytes, int index, int count) => count;

    public override int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex)
    {
        for (int i = 0; i < charCount; i++)
        {
            bytes[byteIndex + i] = (byte)(chars[charIndex + i] + 1);
        }
        return charCount;
    }

    public override int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex)
    {
        for (int i = 0; i < byteCount; i++)
        {
            chars[charIndex + i] = (char)(bytes[byteIndex + i] - 1);
        }
        return byteCount;
    }
}
