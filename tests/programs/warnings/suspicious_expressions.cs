class Account
{
    bool open;

    async Task Save() => await Task.Yield();

    public async Task Close(bool force)
    {
        Save(); // CS4014
        Task.Delay(1); // CS4014
        _ = Save();
        await Save();
        this.open = open; // CS1717
        force = force; // CS1717
        open = force;
        if (force = true) // CS0665
        {
            Retire(); // CS0618
        }
    }

    [Obsolete("Close it instead.")]
    static void Retire() { }

    static void Main() => Task.Delay(1);
}
