using System;
using System.Runtime.InteropServices;

namespace Cluefall.Runtime
{
    /// <summary>Owns a pack, a level or a game of the library, and frees it once.</summary>
    sealed class NativeHandle : SafeHandle
    {
        public enum Owner { PuzzlePack, PuzzleLevel, PuzzleGame }

        readonly Owner owner;

        public NativeHandle(Owner owner, IntPtr pointer) : base(IntPtr.Zero, true)
        {
            this.owner = owner;
            SetHandle(pointer);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        public void RequireOpen()
        {
            if (IsClosed) throw new ObjectDisposedException(owner.ToString());
        }

        /// <summary>Keeps the handle from being freed, by the finalizer too, while a call's results are copied.</summary>
        public Borrowed Borrow()
        {
            RequireOpen();
            bool isAdded = false;
            DangerousAddRef(ref isAdded);
            return new Borrowed(this);
        }

        protected override bool ReleaseHandle()
        {
            switch (owner)
            {
                case Owner.PuzzlePack: Native.cluefall_pack_free(handle); break;
                case Owner.PuzzleLevel: Native.cluefall_level_free(handle); break;
                case Owner.PuzzleGame: Native.cluefall_game_free(handle); break;
            }
            return true;
        }

        public struct Borrowed : IDisposable
        {
            readonly NativeHandle source;

            public Borrowed(NativeHandle source)
            {
                this.source = source;
            }

            public IntPtr Pointer => source.handle;

            public void Dispose() => source.DangerousRelease();
        }
    }
}
