import {
  compare,
  defineConstructor,
  defineMethods,
  getAttribute,
  isInstance,
  NotImplemented,
  nativeType,
  noneType,
  PyObject,
  reprOnce,
  storeAttribute,
} from "../runtime/index.ts";
import { functionType } from "../types/function.ts";
import { generatorType } from "../types/generator.ts";
import { byName, callText, type Members } from "./declare.ts";

const namespaceType = nativeType<PyObject>("types.SimpleNamespace");
namespaceType.instancesHaveAttributes = true;
namespaceType.members.set("__hash__", null);

defineConstructor(namespaceType, "SimpleNamespace(*args, **kwargs)", (cls) => new PyObject(cls));
defineMethods(namespaceType, {
  "__init__(**kwargs)": (self, keywords) => {
    for (const [name, value] of keywords) storeAttribute(self, name, value);
  },
  "__eq__(other, /)": (self, other) =>
    isInstance(other, namespaceType)
      ? compare("==", getAttribute(self, "__dict__"), getAttribute(other, "__dict__"))
      : NotImplemented,
  "__repr__()": (self) => {
    const name = self.type === namespaceType ? "namespace" : self.type.name;
    return reprOnce(self, `${name}(...)`, () => callText(name, [], self.attributes));
  },
});

export const types: Members = {
  ...byName(namespaceType, noneType),
  FunctionType: functionType,
  LambdaType: functionType,
  GeneratorType: generatorType,
};
