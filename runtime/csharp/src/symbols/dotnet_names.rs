//! Names from .NET, for telling an API that Claret lacks from a typing mistake.

/// The namespaces that programs commonly import. Editors add `using` directives freely and rarely remove them, so
/// importing one that Claret's library lacks is no error: only naming something in it is.
const BELOW_SYSTEM: &[&str] = &[
    "Buffers", "Buffers.Binary", "Buffers.Text", "CodeDom", "CodeDom.Compiler", "Collections.Concurrent",
    "Collections.Frozen", "Collections.Immutable", "Collections.ObjectModel", "Collections.Specialized", "ComponentModel",
    "ComponentModel.DataAnnotations", "Configuration", "Data", "Data.Common", "Diagnostics", "Diagnostics.CodeAnalysis",
    "Diagnostics.Contracts", "Diagnostics.Metrics", "Diagnostics.Tracing", "Drawing", "Dynamic", "Formats", "Formats.Asn1",
    "Formats.Tar", "Globalization", "IO", "IO.Compression", "IO.MemoryMappedFiles", "IO.Pipelines", "IO.Pipes", "Linq",
    "Linq.Expressions", "Net", "Net.Http", "Net.Http.Headers", "Net.Http.Json", "Net.Mail", "Net.NetworkInformation",
    "Net.Security", "Net.Sockets", "Net.WebSockets", "Numerics", "Reflection", "Reflection.Emit", "Reflection.Metadata",
    "Resources", "Runtime.ConstrainedExecution", "Runtime.ExceptionServices", "Runtime.InteropServices",
    "Runtime.Intrinsics", "Runtime.Intrinsics.Arm", "Runtime.Intrinsics.X86", "Runtime.Loader", "Runtime.Serialization",
    "Runtime.Versioning", "Security", "Security.AccessControl", "Security.Claims", "Security.Cryptography",
    "Security.Cryptography.X509Certificates", "Security.Permissions", "Security.Principal", "Text.Encodings",
    "Text.Encodings.Web", "Text.Json", "Text.Json.Nodes", "Text.Json.Serialization", "Text.RegularExpressions",
    "Text.Unicode", "Threading.Channels", "Threading.Tasks", "Threading.Tasks.Dataflow", "Timers", "Transactions", "Web",
    "Xml", "Xml.Linq", "Xml.Schema", "Xml.Serialization", "Xml.XPath",
];

pub fn is_dotnet_namespace(namespace: &str) -> bool {
    namespace.strip_prefix("System.").is_some_and(|rest| BELOW_SYSTEM.contains(&rest))
}

/// Well-known types of .NET, by namespace. Those that Claret's library has are found before this is consulted.
const NOTABLE_TYPES: &[(&str, &[&str])] = &[
    ("System", &["AppContext", "AppDomain", "BinaryData", "TimeZoneInfo", "TypedReference", "Uri", "UriBuilder"]),
    ("System.Data", &["DataColumn", "DataRow", "DataSet", "DataTable"]),
    ("System.Diagnostics", &["Activity", "Process", "ProcessStartInfo", "StackFrame", "StackTrace", "Trace"]),
    ("System.Drawing", &["Color", "Point", "PointF", "Rectangle", "RectangleF", "Size", "SizeF"]),
    ("System.Dynamic", &["DynamicObject", "ExpandoObject"]),
    ("System.IO", &["DirectoryInfo", "DriveInfo", "FileInfo", "FileSystemWatcher"]),
    ("System.IO.Compression", &["BrotliStream", "DeflateStream", "GZipStream", "ZipArchive", "ZipFile"]),
    ("System.Linq", &["IQueryable", "ParallelEnumerable", "ParallelQuery", "Queryable"]),
    ("System.Linq.Expressions", &["Expression", "LambdaExpression", "ParameterExpression"]),
    ("System.Net", &["Dns", "HttpListener", "HttpStatusCode", "IPAddress", "IPEndPoint", "WebClient", "WebUtility"]),
    ("System.Net.Http", &["HttpClient", "HttpContent", "HttpMethod", "HttpRequestMessage", "HttpResponseMessage"]),
    ("System.Net.Sockets", &["NetworkStream", "Socket", "TcpClient", "TcpListener", "UdpClient"]),
    ("System.Reflection.Emit", &["AssemblyBuilder", "DynamicMethod", "ILGenerator", "OpCodes", "TypeBuilder"]),
    ("System.Runtime.InteropServices", &["DllImport", "LibraryImport", "Marshal", "NativeMemory", "SafeHandle"]),
    ("System.Runtime.Intrinsics", &["Vector64", "Vector128", "Vector256", "Vector512"]),
    ("System.Security.Cryptography", &["Aes", "HMACSHA256", "MD5", "RSA", "RandomNumberGenerator", "SHA1", "SHA256"]),
    ("System.Text.Json", &["JsonDocument", "JsonElement", "JsonSerializer", "JsonSerializerOptions"]),
    ("System.Text.Json.Nodes", &["JsonArray", "JsonNode", "JsonObject"]),
    ("System.Xml", &["XmlDocument", "XmlElement", "XmlNode", "XmlReader", "XmlWriter"]),
    ("System.Xml.Linq", &["XAttribute", "XDocument", "XElement"]),
];

/// The namespace of a well-known type of .NET.
pub fn dotnet_home_of(name: &str) -> Option<&'static str> {
    NOTABLE_TYPES.iter().find(|(_, names)| names.contains(&name)).map(|(namespace, _)| *namespace)
}
