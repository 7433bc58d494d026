// An order book and its reports: sorted collections, linked lists, events, records, LINQ and formatting.
using System.Diagnostics;
using System.Text;

enum Side { Buy, Sell }

sealed class Order(int id, string trader, Side side, int price, int quantity)
{
    public int Id => id;
    public string Trader => trader;
    public Side Side => side;
    public int Price => price;
    public int Quantity { get; set; } = quantity;
}

sealed record Trade(string Buyer, string Seller, int Price, int Quantity);

sealed class Book
{
    readonly SortedDictionary<int, LinkedList<Order>> bids = new(Comparer<int>.Create((a, b) => b.CompareTo(a))), asks = new();
    readonly Dictionary<int, LinkedListNode<Order>> resting = [];

    public event Action<Trade> Traded;

    public void Submit(Order order)
    {
        var (own, other) = order.Side == Side.Buy ? (bids, asks) : (asks, bids);
        while (order.Quantity > 0 && other.Count > 0)
        {
            var (price, level) = other.First();
            if (order.Side == Side.Buy ? price > order.Price : price < order.Price) break;
            Order match = level.First.Value;
            int quantity = Math.Min(order.Quantity, match.Quantity);
            order.Quantity -= quantity;
            match.Quantity -= quantity;
            var (buyer, seller) = order.Side == Side.Buy ? (order, match) : (match, order);
            Traded?.Invoke(new Trade(buyer.Trader, seller.Trader, price, quantity));
            if (match.Quantity == 0) Cancel(match.Id);
        }
        if (order.Quantity == 0) return;
        if (!own.TryGetValue(order.Price, out var queue)) own[order.Price] = queue = new();
        resting[order.Id] = queue.AddLast(order);
    }

    public void Cancel(int id)
    {
        if (!resting.Remove(id, out var node)) return;
        LinkedList<Order> level = node.List;
        level.Remove(node);
        if (level.Count == 0) (node.Value.Side == Side.Buy ? bids : asks).Remove(node.Value.Price);
    }
}

static class Program
{
    static string Report(List<Trade> trades)
    {
        var text = new StringBuilder();
        var rows = from trade in trades
                   group trade by trade.Buyer into bought
                   let volume = bought.Sum(trade => trade.Quantity)
                   orderby volume descending, bought.Key.Length
                   select (bought.Key, volume, Average: bought.Average(trade => trade.Price));
        foreach (var (trader, volume, average) in rows) text.AppendLine($"{trader,-10}{volume,8}{average,10:F2}");
        return text.ToString();
    }

    static string Round()
    {
        var (random, book, trades, positions) = (new Random(5), new Book(), new List<Trade>(), new Dictionary<string, long>());
        string[] traders = [.. Enumerable.Range(0, 60).Select(n => "desk" + n)];
        book.Traded += trades.Add;
        book.Traded += trade => positions[trade.Seller] = positions.GetValueOrDefault(trade.Seller) + trade.Quantity;
        long printed = 0;
        for (int id = 0; id < 400_000; id++)
        {
            var side = (Side)random.Next(2);
            book.Submit(new Order(id, traders[random.Next(60)], side, 1000 + random.Next(40) - (side == Side.Buy ? 12 : 0), random.Next(1, 100)));
            book.Cancel(id - 1 - random.Next(300));
            if (trades.Count < 500) continue;
            printed += Report(trades).Sum(c => c);
            trades.Clear();
        }
        return $"printed={printed} sold={positions.Values.Sum()}";
    }

    static void Main()
    {
        double best = double.MaxValue;
        for (int i = 1; i <= 6; i++)
        {
            var watch = Stopwatch.StartNew();
            string result = Round();
            best = Math.Min(best, watch.Elapsed.TotalMilliseconds);
            Console.WriteLine($"round {i}: {result}");
        }
        Console.Error.WriteLine($"best_ms={best:F2}");
    }
}
