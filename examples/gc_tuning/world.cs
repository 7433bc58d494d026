using System.Collections.Generic;

static class World
{
    const int ArrivalsPerFrame = 1500;

    static readonly Queue<Creature> creatures = new();

    /// <summary>Adds some creatures, and removes the oldest if there are too many.</summary>
    public static void Frame(int population)
    {
        for (int i = 0; i < ArrivalsPerFrame; i++)
        {
            creatures.Enqueue(new Creature());
        }

        while (creatures.Count > population)
        {
            creatures.Dequeue();
        }
    }

    sealed class Creature
    {
        public readonly float[] Path = new float[100];
        public readonly List<int> Inventory = [1, 2, 3];
    }
}
