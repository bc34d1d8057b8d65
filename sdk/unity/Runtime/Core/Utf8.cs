using System.Text;

namespace Cluefall.Runtime
{
    /// <summary>Converts text, since the marshaller would use the system's code page on Windows.</summary>
    static unsafe class Utf8
    {
        public static int Length(byte* text)
        {
            int length = 0;
            while (text[length] != 0) length++;
            return length;
        }

        public static string Decode(byte* text) => Encoding.UTF8.GetString(text, Length(text));

        /// <summary>A file's text, with a NUL after it, since an empty array would be passed as null.</summary>
        public static byte[] Encode(string text, string name)
        {
            Require.NotNull(text, name);
            var bytes = new byte[Encoding.UTF8.GetByteCount(text) + 1];
            Encoding.UTF8.GetBytes(text, 0, text.Length, bytes, 0);
            return bytes;
        }

        /// <summary>A short text that the library reads up to its NUL.</summary>
        public static byte[] EncodeWord(string text, string name)
        {
            byte[] bytes = Encode(text, name);
            if (text.IndexOf('\0') >= 0) throw new CluefallException(ErrorCode.BadArgument, $"`{name}` has a NUL character");
            return bytes;
        }
    }
}
