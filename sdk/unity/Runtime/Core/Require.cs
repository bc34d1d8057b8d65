using System;

namespace Cluefall.Runtime
{
    /// <summary>The checks before and after a call to the library.</summary>
    static class Require
    {
        public static unsafe void Ok(ErrorCode code)
        {
            if (code != ErrorCode.Ok) throw new CluefallException(code, Utf8.Decode(Native.cluefall_error()));
        }

        public static void NotNull(object value, string name)
        {
            if (value == null) throw new ArgumentNullException(name);
        }

        /// <summary>An index as a size_t, which cannot be negative.</summary>
        public static UIntPtr Index(int index, string subject)
        {
            if (index < 0) throw new CluefallException(ErrorCode.BadArgument, $"there is no {subject} {index}: they count from 0");
            return (UIntPtr)(uint)index;
        }

        public static void SameInterface()
        {
            uint version = Native.cluefall_interface();
            if (version == Native.Interface) return;
            string cause = $"the native library has interface {version}, and this C# needs {Native.Interface}";
            throw new CluefallException(ErrorCode.Unsupported, cause + ": take both from one release");
        }
    }
}
