static class Errands
{
    public static async Task<int> Buy(string[] items)
    {
        int total = 0;
        foreach (string item in items)
        {
            try
            {
                total += await Shop.Price(item);
            }
            catch (Claret.HostException refusal)
            {
                Console.WriteLine($"{item}: {refusal.Message}");
            }
        }
        return total;
    }
}
