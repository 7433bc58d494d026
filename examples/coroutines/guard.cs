static class Guard
{
    public static IEnumerable<int> Patrol(Gate gate)
    {
        bool isAlarmed = false;
        gate.Knocked += visitor =>
        {
            Console.WriteLine($"Who goes there? {visitor}!");
            isAlarmed = true;
        };

        while (!isAlarmed)
        {
            Console.WriteLine("All is well.");
            yield return 2;
        }
        gate.IsOpen = true;
    }
}
