using Game;

class Wolf() : Monster(new Vec2(0, 0))
{
    public override string Cry() => base.Cry() + "-awoo";
}

class Hunter : Brain
{
    public void Think(Monster monster, float seconds)
    {
        Vec2 toTarget = monster.Target.Position + monster.Position * -1;
        monster.Position += toTarget * (Monster.Speed * seconds / toTarget.Length);
        monster.Mood = Mood.Angry;
        monster.Note($"{toTarget.Length} paces to go");
    }
}

class Lookout : Brain
{
    public void Think(Monster monster, float seconds) =>
        World.Log(World.IsLava(monster.Position) ? "hot!" : "the ground is safe");
}
