namespace Bank;

class Vault
{
    static int attempts;
    readonly int secret;

    Vault(int secret) => this.secret = Scramble(secret);

    static int Scramble(int number) => number ^ 0x5a5a;

    string Open(int guess)
    {
        attempts++;
        return Scramble(guess) == secret ? "the door swings open" : "nothing happens";
    }
}
