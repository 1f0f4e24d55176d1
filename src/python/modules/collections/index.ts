import { byName, type Members } from "../declare.ts";
import { chainMapType } from "./chain-map.ts";
import { counterType } from "./counter.ts";
import { dequeType } from "./deque.ts";
import { defaultDictType, orderedDictType } from "./dicts.ts";
import { namedtuple } from "./named-tuple.ts";
import { userDictType } from "./user-dict.ts";

export const collections: Members = {
  namedtuple,
  ...byName(chainMapType, counterType, dequeType, defaultDictType, orderedDictType, userDictType),
};
