using System;

namespace Volley
{
    /// <summary>Thrown when the library rejects a call. The end of a session does not throw.</summary>
    public sealed class VolleyException : Exception
    {
        internal VolleyException(Result result, string message) : base(message)
        {
            Result = result;
        }

        public Result Result { get; }

        internal static void Check(ClientHandle client, Result result)
        {
            if (result != Result.Ok)
            {
                throw new VolleyException(result, Utf8.Decode(NativeMethods.volley_error(client)));
            }
        }
    }
}
