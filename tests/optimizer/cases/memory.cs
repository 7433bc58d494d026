var node = new Node();
Cases.Link(node, node);
Cases.Unlink(node);
Cases.Through(ref node.Next, node);
return Cases.Forwarded(node, 4) + Cases.Aliased(node, node) + Cases.Fresh(node).Next.Value == 4 + 2 + 2 ? 0 : 1;

sealed class Node { public Node Next; public int Value, Other; }

static class Cases
{
    // loads removes: Load I32
    public static int Forwarded(Node node, int n)
    {
        node.Value = n;
        node.Other = 0;
        return node.Value;
    }

    // finally has: Load I32 Field
    public static int Aliased(Node one, Node other)
    {
        one.Value = 1;
        other.Value = 2;
        return one.Value;
    }

    // expand adds: Store U8 Static
    public static void Link(Node node, Node next) => node.Next = next;

    // expand adds: Store U8 Static
    public static void Through(ref Node place, Node next) => place = next;

    // finally lacks: Store U8 Static
    public static void Unlink(Node node) => node.Next = null;

    // finally lacks: Store U8 Static
    public static Node Fresh(Node next) => new Node { Next = next };
}
