/** Importing this gives `str`, `bytes` and `bytearray` their methods, and numbers their formats. */
import "./bytearray-methods.ts";
import "./bytes-methods.ts";
import "./format-methods.ts";
import "./str-methods.ts";
