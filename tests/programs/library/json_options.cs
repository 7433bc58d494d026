// The serializer's less usual options, and the members of nodes and writers that go with them.
using System.Buffers;
using System.Text;
using System.Text.Encodings.Web;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;
using System.Text.Unicode;

var boss = new Person { Name = "Ida", Age = 50 };
boss.Staff = [new Person { Name = "Жан <é>", Boss = boss }, boss];
var lenient = new JsonSerializerOptions
{
    ReferenceHandler = ReferenceHandler.IgnoreCycles,
    Encoder = JavaScriptEncoder.Create(UnicodeRanges.BasicLatin, UnicodeRanges.Cyrillic),
};
Console.WriteLine(JsonSerializer.Serialize(boss, lenient));
Console.WriteLine(JsonSerializer.Serialize<object[]>([boss.Staff[0], boss.Staff[0]], lenient).Length);
Show(() => lenient.WriteIndented = true);
Show(() => new JsonSerializerOptions(lenient).IsReadOnly);
Show(() => JsonSerializer.Deserialize<Person>("""{"Age":"7","N\u0061me":"x\ty","Secret":1}""").Summary);
Show(() => JsonSerializer.Deserialize<Strict>("""{"Size":1,"Other":2}"""));
Show(() => JsonSerializer.Deserialize<Strict>("""{"Size":-1}"""));
Show(() => JsonSerializer.Deserialize<Strict>("{}", new JsonSerializerOptions
{
    RespectRequiredConstructorParameters = true,
}));
Show(() => JsonSerializer.Serialize(new Dictionary<DayOfWeek, Dictionary<int, Guid?>> { [0] = new() { [3] = null } }));
Show(() => JsonSerializer.Deserialize<Dictionary<DayOfWeek, Dictionary<int, int>>>("""{"Monday":{"3":4}}""").Single()
    is var (day, inner) ? $"{day} {inner[3]}" : "");

JsonNode tree = JsonNode.Parse("""{"a":[1,2,3,null],"B":{}}"""u8, new() { PropertyNameCaseInsensitive = true });
tree["A"].AsArray().RemoveAll(item => item?.GetValue<int>() == 2);
tree["b"].ReplaceWith(new[] { 1.5 });
tree.AsObject().Insert(0, "first", "1");
Console.WriteLine($"{tree.ToJsonString()} {tree.AsObject().TryAdd("FIRST", 2)} {tree.AsObject().IndexOf("b")}");
Console.WriteLine(
    JsonElement.DeepEquals(JsonElement.Parse("""{"a":1.0,"b":[]}"""), JsonElement.Parse("""{"b":[],"a":1}""")));

var buffer = new ArrayBufferWriter<byte>();
using (var writer = new Utf8JsonWriter(buffer, new JsonWriterOptions { Indented = true }))
{
    writer.WriteStartObject();
    writer.WriteString(JsonEncodedText.Encode("a+b"), "é"u8);
    writer.WriteStartArray("none"u8);
    writer.WriteEndArray();
    Show(() => { writer.WriteNumberValue(1); return 0; });
    writer.WriteString("when", new DateTimeOffset(2020, 1, 2, 3, 4, 5, 60, TimeSpan.FromHours(-2)));
    writer.WriteEndObject();
}

Console.WriteLine(Encoding.UTF8.GetString(buffer.WrittenSpan));
await foreach (int item in JsonSerializer.DeserializeAsyncEnumerable<int>(new MemoryStream("[4, 5]"u8.ToArray())))
{
    Console.WriteLine(item);
}

static void Show(Func<object> work)
{
    try
    {
        Console.WriteLine(work());
    }
    catch (Exception error)
    {
        Console.WriteLine(error.GetType().Name);
    }
}

class Person : IJsonOnDeserialized
{
    public string Name { get; set; }

    [JsonNumberHandling(JsonNumberHandling.WriteAsString | JsonNumberHandling.AllowReadingFromString)]
    public int Age { get; set; }

    public Person Boss { get; set; }

    public List<Person> Staff { get; set; }

    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWriting)]
    public int Secret { get; set; }

    [JsonIgnore]
    public string Summary { get; private set; }

    public void OnDeserialized() => Summary = $"{Name} {Age} {Secret}";
}

[JsonUnmappedMemberHandling(JsonUnmappedMemberHandling.Disallow)]
record Strict(int Size)
{
    public int Size { get; } = Size >= 0 ? Size : throw new ArgumentOutOfRangeException(nameof(Size));
}
