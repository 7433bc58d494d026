static class Game
{
    static readonly int[] bounces = new int[10_000];

    public static void Update(Entity entity, float seconds)
    {
        entity.Vy -= 9.8f * seconds;
        entity.X += entity.Vx * seconds;
        entity.Y += entity.Vy * seconds;
        float ground = Host.Ground(entity.X);
        if (entity.Y < ground)
        {
            entity.Y = ground;
            entity.Vy = 5;
            entity.Hp -= ++bounces[entity.Id] & 1;
        }
    }
}
