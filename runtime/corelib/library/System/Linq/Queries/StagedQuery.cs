using System.Collections;
using System.Collections.Generic;

namespace System.Linq;

/// <summary>A source seen through a stage.</summary>
internal class StagedQuery<TIn, TOut, TStage>(IEnumerable<TIn> source, TStage stage) : Query<TOut>
    where TStage : struct, IStage<TIn, TOut>
{
    protected readonly IEnumerable<TIn> source = Throw.IfNull(source, "source");
    protected readonly TStage stage = stage;

    public override TSink Push<TSink>(TSink sink) =>
        Source.Push(source, new StageSink<TIn, TOut, TStage, TSink>(stage, sink)).Next;

    public override IEnumerator<TOut> GetEnumerator() => new Enumerator(source, stage);

    private sealed class Enumerator(IEnumerable<TIn> source, TStage stage) : IEnumerator<TOut>
    {
        // Null once the cursor has been opened.
        private IEnumerable<TIn> unopened = source;
        private Cursor<TIn> cursor;
        private TStage stage = stage;

        public TOut Current { get; private set; }

        object IEnumerator.Current => Current;

        public bool MoveNext()
        {
            if (unopened != null)
            {
                cursor = new Cursor<TIn>(unopened);
                unopened = null;
            }

            while (!stage.IsDone && cursor.TryRead(out TIn item))
            {
                if (stage.Apply<Nothing>(item, out TOut result))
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
            Cursor<TIn> open = cursor;
            (unopened, cursor, Current) = (null, default, default);
            open.Close();
        }

        public void Reset() => throw new NotSupportedException();
    }
}
