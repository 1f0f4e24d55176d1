import {
  BaseException,
  call,
  defineConstructor,
  defineGetters,
  defineMethods,
  defineSetters,
  exceptions,
  isTruthy,
  MissingAttribute,
  PyException,
  PyList,
  PyTuple,
  PyType,
  refuseMembers,
  repr,
  storeAttribute,
  str,
  toArray,
  toText,
  typeError,
  type Value,
} from "../runtime/index.ts";

export function isExceptionClass(value: Value): value is PyType {
  return value instanceof PyType && value.isSubtypeOf(BaseException);
}

/** What `raise` accepts: an exception, or a class to make one from. */
export function toException(value: Value, subject: string): PyException {
  const exception = isExceptionClass(value) ? call(value, []) : value;
  if (exception instanceof PyException) return exception;
  throw typeError(`${subject} must derive from BaseException`);
}

function toLink(value: Value, role: string): Value {
  if (value === null || value instanceof PyException) return value;
  throw typeError(`exception ${role} must be None or derive from BaseException`);
}

function describe({ args }: PyException, showOne: (value: Value) => string): string {
  if (args.length === 0) return "";
  return args.length === 1 ? showOne(args[0] as Value) : repr(new PyTuple(args));
}

defineConstructor(
  BaseException,
  "BaseException(*args, **kwargs)",
  (cls, args) => new PyException(cls, args),
);

defineMethods(BaseException, {
  "__init__(*args, **kwargs)": (self, args, keywords) => {
    if (keywords.size > 0) throw typeError(`${self.type.name}() takes no keyword arguments`);
    self.args = args;
  },
  "__str__()": (self) => describe(self, str),
  "__repr__()": (self) => `${self.type.name}(${self.args.map(repr).join(", ")})`,
  "with_traceback(traceback, /)": (self) => self,
  "add_note(note, /)": (self, note) => {
    const notes = toArray(self.attributes?.get("__notes__") ?? new PyList([]));
    storeAttribute(self, "__notes__", new PyList([...notes, toText(note, "note")]));
  },
});

defineGetters(BaseException, {
  args: (self) => new PyTuple(self.args),
  __cause__: (self) => self.cause,
  __context__: (self) => self.context,
  __suppress_context__: (self) => self.suppressContext,
  __traceback__: () => null,
});

defineSetters(BaseException, {
  args: (self, args) => {
    self.args = toArray(args);
  },
  __cause__: (self, cause) => {
    self.cause = toLink(cause, "cause");
    self.suppressContext = true;
  },
  __context__: (self, context) => {
    self.context = toLink(context, "context");
  },
  __suppress_context__: (self, suppresses) => {
    self.suppressContext = isTruthy(suppresses);
  },
});

/** An attribute that is worked out until the program assigns to it. */
function defineField(
  type: PyType<PyException>,
  name: string,
  read: (self: PyException) => Value | undefined,
) {
  defineGetters(type, { [name]: (self) => self.attributes?.get(name) ?? read(self) ?? null });
  defineSetters(type, {
    [name]: (self, value) => {
      self.attributes ??= new Map();
      self.attributes.set(name, value);
    },
  });
}

defineField(exceptions.StopIteration, "value", ({ args }) => args[0]);
defineField(exceptions.AttributeError, "name", (self) =>
  self instanceof MissingAttribute ? self.name : null,
);
defineField(
  exceptions.NameError,
  "name",
  ({ args }) => /^name '(.+)' is not defined$/.exec(str(args[0] ?? ""))?.[1],
);
defineField(exceptions.AttributeError, "obj", (self) =>
  self instanceof MissingAttribute ? self.owner : null,
);
defineField(exceptions.SyntaxError, "msg", ({ args }) => args[0]);
defineField(exceptions.SystemExit, "code", ({ args }) => args[0]);
defineField(exceptions.OSError, "errno", ({ args }) => (args.length > 1 ? args[0] : null));
defineField(exceptions.OSError, "strerror", ({ args }) => args[1]);
defineField(exceptions.OSError, "filename", ({ args }) => args[2]);

defineMethods(exceptions.KeyError, { "__str__()": (self) => describe(self, repr) });

defineMethods(exceptions.OSError, {
  "__str__()": (self) => {
    const [number = null, message, filename] = self.args;
    if (message === undefined) return describe(self, str);
    const place = filename === undefined ? "" : `: ${repr(filename)}`;
    return `[Errno ${str(number)}] ${str(message)}${place}`;
  },
});

refuseMembers(exceptions.SyntaxError, "filename lineno offset text end_lineno end_offset");
