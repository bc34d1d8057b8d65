using System;

namespace Cluefall.Runtime
{
    /// <summary>The managed copy of a list of the library. It is used again for the next such list.</summary>
    sealed class ListBuffer<T>
    {
        public T[] Items { get; private set; } = Array.Empty<T>();
        public int Count { get; private set; }
        /// <summary>Changes whenever the items go out of date, so that an ItemList can tell.</summary>
        public int Version { get; private set; }
        public bool IsFilled { get; private set; }

        public ItemList<T> List => new ItemList<T>(this);

        public void Invalidate()
        {
            Version++;
            IsFilled = false;
        }

        /// <summary>Returns room for the items, which the caller sets.</summary>
        public T[] Refill(int count)
        {
            if (Items.Length < count) Items = new T[Math.Max(count, 2 * Items.Length)];
            Version++;
            Count = count;
            IsFilled = true;
            return Items;
        }
    }
}
