using System;

namespace Cluefall.Runtime
{
    /// <summary>A call that the runtime refused. The message names the place and the cause.</summary>
    public sealed class CluefallException : Exception
    {
        internal CluefallException(ErrorCode code, string message) : base(message)
        {
            Code = code;
        }

        public ErrorCode Code { get; }
    }
}
