// System.Text.Json: the serializer, documents, nodes, the reader and the writer.
using System.Collections.Immutable;
using System.Text;
using System.Text.Encodings.Web;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;

void Try(Func<object> f)
{
    try { Console.WriteLine(f()); }
    catch (JsonException e) { Console.WriteLine($"JsonException at {e.Path} {e.LineNumber}"); }
    catch (Exception e) { Console.WriteLine(e.GetType().Name); }
}

void RoundTrip<T>(T value, JsonSerializerOptions options = null)
{
    string json = JsonSerializer.Serialize(value, options);
    bool isStable = JsonSerializer.Serialize(JsonSerializer.Deserialize<T>(json, options), options) == json;
    Console.WriteLine(json + (isStable ? "" : " unstable"));
}

var order = new Order { Id = 7, Note = "<é\"\n+😀>", Lines = [new("pen", 1.50m), new("ink", 2, Count: 3)], Skipped = 1 };
RoundTrip(order);
RoundTrip(order, new JsonSerializerOptions(JsonSerializerDefaults.Web)
{
    WriteIndented = true,
    IncludeFields = true,
    Encoder = JavaScriptEncoder.UnsafeRelaxedJsonEscaping,
    DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingNull,
    Converters = { new JsonStringEnumConverter(JsonNamingPolicy.KebabCaseLower) },
});
var noon = new DateTime(2024, 2, 29, 12, 0, 0, DateTimeKind.Utc);
RoundTrip(new { noon, Local = new DateTimeOffset(2024, 1, 1, 0, 0, 1, 500, TimeSpan.FromHours(2)), Id = Guid.Empty });
RoundTrip(new { Span = TimeSpan.FromMinutes(90.5), Day = new DateOnly(2020, 1, 2), Bytes = new byte[] { 251, 1 } });
RoundTrip(
    new { Big = 1e21, Small = 0.1f, Letter = 'c', Gaps = new int?[] { 1, null }, Pair = KeyValuePair.Create(1, "a") });
RoundTrip(
    new Dictionary<State, SortedDictionary<int, ISet<bool>>>
        { [State.OnHold] = new() { [2] = new HashSet<bool> { true } } });
RoundTrip((IReadOnlyList<ImmutableArray<Queue<long>>>)[[new([1, 2])], []]);
RoundTrip(ImmutableDictionary<string, object>.Empty.Add("k", new object[] { 1, "s", new { A = 1 } }));
RoundTrip<Shape[]>([new Circle(2), new Square { Side = new Size { Width = 3 } }]);
RoundTrip(new { HTTPServer2Id = 1, IOs = 2 }, new() { PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseUpper });
RoundTrip(new { HTTPServer = 1, ID = 2 }, JsonSerializerOptions.Web);
RoundTrip(JsonSerializer.Deserialize<Loose>("""{"Corner":"3x4","x":[1, 2],"Name":"n"}"""));

Try(() => JsonSerializer.Deserialize<Line>("""{"PRODUCT":"p","price":"4.0"}""", JsonSerializerOptions.Web));
Try(() => JsonSerializer.Deserialize<Order>("{\"Id\":1,\n\"Lines\":[{},{\"Price\":true}]}"));
Try(() => JsonSerializer.Deserialize<Order>("{}"));
Try(() => JsonSerializer.Deserialize<int[]>("[1, 2.5]"));
Try(() => JsonSerializer.Deserialize<int[]>("[1, /* c */ 2,]", new JsonSerializerOptions
    { AllowTrailingCommas = true, ReadCommentHandling = JsonCommentHandling.Skip }).Length);
Try(() => JsonSerializer.Serialize(double.NaN));
var cycle = new List<object>();
cycle.Add(cycle);
string Outcome(Action f) { try { f(); return "ok"; } catch (JsonException) { return "bad"; } }
Console.WriteLine(Outcome(() => JsonSerializer.Serialize(cycle)));
string[] texts =
    ["", "[1,]", "{\"a\" 1}", "01", "-", "1e", "\"\\x\"", "\"a", "nul", "[] 1", "{,}", new('[', 65), " -0.1E+2 "];
Console.WriteLine(string.Join(" ", texts.Select(text => Outcome(() => JsonDocument.Parse(text)))));

const string Text = """{ "a": [1, {"b": null}, "\u0041\t"], "c": 2.50, "d": {} }""";
JsonElement root = JsonDocument.Parse(Text).RootElement, list = root.GetProperty("a");
Console.WriteLine(string.Join(" ", root.EnumerateObject().Select(p => $"{p.Name}={p.Value.ValueKind}:{p.Value}")));
Console.WriteLine($"{list[2].GetString()}{list.GetArrayLength()} {root.GetProperty("c").TryGetInt32(out _)}");
Try(() => root.GetProperty("none"));
var reader = new Utf8JsonReader(Encoding.UTF8.GetBytes(Text));
while (reader.Read()) Console.Write($"{reader.TokenType}{reader.CurrentDepth} ");

JsonNode node = JsonNode.Parse(Text);
node["d"]["e"] = new JsonArray(1, "two", true);
node["a"].AsArray().RemoveAt(0);
node["c"] = (double)node["c"] * 2;
Console.WriteLine($"\n{node}\n{node["d"]["e"][1].GetPath()} {JsonNode.DeepEquals(node, node.DeepClone())}");
Try(() => node["f"] = node["d"]);

var stream = new MemoryStream();
using (var writer = new Utf8JsonWriter(stream))
{
    writer.WriteStartObject();
    writer.WriteNumber("n", 1.5);
    writer.WriteString("when", noon);
    Try(() => { writer.WriteNullValue(); return 0; });
    writer.WritePropertyName("list");
    list.WriteTo(writer);
    writer.WriteEndObject();
}
Console.WriteLine(Encoding.UTF8.GetString(stream.ToArray()));

enum State { New, OnHold }
record Line(string Product, decimal Price, int Count = 1);
class Entity { public required int Id { get; init; } }
class Order : Entity
{
    public string Note { get; set; }
    [JsonPropertyName("status"), JsonPropertyOrder(-1)] public State State { get; set; } = State.OnHold;
    public List<Line> Lines { get; set; } = [];
    public int Total => Lines.Count;
    public Order Parent { get; set; }
    [JsonIgnore] public int Skipped { get; set; }
    public int[] Field = [];
}
struct Size { public int Width { get; set; } }
[JsonDerivedType(typeof(Circle), "circle"), JsonDerivedType(typeof(Square), 4)] abstract record Shape;
record Circle(double Radius) : Shape;
record Square : Shape { public Size? Side { get; init; } }
class Loose
{
    [JsonExtensionData] public Dictionary<string, JsonElement> Rest { get; set; }
    [JsonConverter(typeof(CornerConverter))] public (int, int) Corner { get; set; }
    [JsonInclude] public string Name { get; private set; }
}
class CornerConverter : JsonConverter<(int, int)>
{
    public override (int, int) Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options) =>
        reader.GetString().Split('x') is [var x, var y] ? (int.Parse(x), int.Parse(y)) : throw new JsonException();
    public override void Write(Utf8JsonWriter writer, (int, int) value, JsonSerializerOptions options) =>
        writer.WriteStringValue($"{value.Item1}x{value.Item2}");
}
