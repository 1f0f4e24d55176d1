import { moduleMember } from "../check/imports.ts";
import { defineMethods, moduleType, PyList, toText, unsupported } from "../runtime/index.ts";

defineMethods(moduleType, {
  "__repr__()": (self) => `<module '${self.name}'>`,
  "__getattr__(name, /)": (self, name) => moduleMember(self, toText(name)),
  "__dir__()": (self) => new PyList([...self.members.keys()]),
  "__setattr__(name, value, /)": (self) => {
    throw unsupported(`changing the module '${self.name}'`);
  },
});
