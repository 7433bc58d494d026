using System.Collections;
using System.Collections.Generic;

namespace System.Linq;

/// <summary>A source seen through a stage.</summary>
internal class StagedQuery<TIn, TOut, TStage>(IEnumerable<TIn> input, TStage stage) : Query<TOut>
    where TStage : struct, IStage<TIn, TOut>
{
    public readonly IEnumerable<TIn> Input = Throw.IfNull(input, "source");
    public readonly TStage Stage = stage;

    public override TSink Push<TSink>(TSink sink) =>
        Source.Push(Input, new StageSink<TIn, TOut, TStage, TSink>(Stage, sink)).Next;

    public override IEnumerator<TOut> GetEnumerator() =>
        Source.IsExactly<TIn[]>(Input) ? new Enumerator<ArrayCursor<TIn>>(Input, Stage)
        : Source.IsExactly<List<TIn>>(Input) ? new Enumerator<ListCursor<TIn>>(Input, Stage)
        : new Enumerator<EnumeratorCursor<TIn>>(Input, Stage);

    private sealed class Enumerator<TCursor>(IEnumerable<TIn> source, TStage stage) : IEnumerator<TOut>
        where TCursor : struct, ICursor<TIn>
    {
        // Null once the cursor has been opened, or can no longer be.
        private IEnumerable<TIn> unopened = source;
        private TCursor cursor;
        private TStage stage = stage;
        private bool isOpen;

        public TOut Current { get; private set; }

        object IEnumerator.Current => Current;

        public bool MoveNext()
        {
            if (!isOpen && !TryOpen())
            {
                return false;
            }

            while (!stage.IsDone && cursor.TryRead(out TIn item))
            {
                if (stage.Apply<TCursor>(item, out TOut result))
                {
                    Current = result;
                    return true;
                }
            }

            Dispose();
            return false;
        }

        public void Dispose()
        {
            TCursor open = cursor;
            (unopened, cursor, isOpen, Current) = (null, default, false, default);
            open.Close();
        }

        public void Reset() => throw new NotSupportedException();

        private bool TryOpen()
        {
            if (unopened != null)
            {
                cursor.Open(unopened);
                (unopened, isOpen) = (null, true);
            }

            return isOpen;
        }
    }
}
