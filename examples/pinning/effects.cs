static class Effects
{
    static Mixer kept;

    public static void Amplify(Span<float> samples, float gain, Mixer mixer)
    {
        mixer.Meter(samples);
        foreach (ref float sample in samples)
        {
            sample *= gain;
        }
        mixer.Meter(samples);
        kept = mixer;
    }

    public static void MeterAgain() => kept.Meter([1f]);

    public static float[] Ramp(int length) => Enumerable.Range(0, length).Select(step => step / 2f).ToArray();

    public static float Sum(float[] samples) => samples.Sum();
}
