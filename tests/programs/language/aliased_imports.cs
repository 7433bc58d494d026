// A using directive may start with an alias of an enclosing scope.

using Text = System.Text;

namespace Outer
{
    using Json = Text.Json;

    namespace Inner
    {
        using Json.Nodes;
        using Text;

        static class Program
        {
            static void Main() => Console.WriteLine(new StringBuilder("sum: ").Append(JsonNode.Parse("[1, 2]")[1]));
        }
    }
}
