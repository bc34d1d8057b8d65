using System;
using System.Collections;
using System.Collections.Generic;

namespace Cluefall.Runtime
{
    /// <summary>
    /// A read-only list that foreach reads without allocating. It holds no native memory. Where its source says that it
    /// goes out of date, reading it after that throws InvalidOperationException; keep it with ToArray.
    /// </summary>
    public struct ItemList<T> : IReadOnlyList<T>
    {
        readonly ListBuffer<T> buffer;
        readonly int version;

        internal ItemList(ListBuffer<T> buffer)
        {
            this.buffer = buffer;
            version = buffer.Version;
        }

        public int Count
        {
            get
            {
                RequireCurrent();
                return buffer == null ? 0 : buffer.Count;
            }
        }

        public T this[int index]
        {
            get
            {
                if (index < 0 || index >= Count) throw new ArgumentOutOfRangeException(nameof(index), $"{index} is not in a list of {Count}.");
                return buffer.Items[index];
            }
        }

        /// <summary>The items, in an array that may be longer than Count.</summary>
        internal T[] Items
        {
            get
            {
                RequireCurrent();
                return buffer == null ? Array.Empty<T>() : buffer.Items;
            }
        }

        public T[] ToArray()
        {
            var copy = new T[Count];
            Array.Copy(Items, copy, copy.Length);
            return copy;
        }

        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        void RequireCurrent()
        {
            if (buffer != null && buffer.Version != version)
                throw new InvalidOperationException("A later move or gesture has replaced this. Ask the game again, or keep a copy.");
        }

        public struct Enumerator : IEnumerator<T>
        {
            readonly ItemList<T> list;
            int index;

            internal Enumerator(ItemList<T> list)
            {
                this.list = list;
                index = -1;
            }

            public T Current => list[index];

            object IEnumerator.Current => Current;

            public bool MoveNext() => ++index < list.Count;

            public void Reset() => index = -1;

            public void Dispose() { }
        }
    }
}
