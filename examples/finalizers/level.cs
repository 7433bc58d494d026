class Level
{
    static Texture logo;

    public static Level Play()
    {
        using (var floor = new Texture("floor", 64))
        {
            floor.Uses++;
        }

        var wall = new Texture("wall", 64);
        wall.Uses += 2;

        logo = new Texture("logo", 16);
        return new Level();
    }
}
