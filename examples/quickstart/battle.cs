using Game;

static class Battle
{
    // Returns whether the monster still stands.
    public static bool Strike(Monster monster, int damage)
    {
        monster.Hp = Math.Max(0, monster.Hp - damage);
        monster.Say(monster.Hp switch
        {
            0 => "I yield!",
            < 10 => $"Only {monster.Hp} left...",
            _ => "Is that all?",
        });
        return monster.Hp > 0;
    }
}
