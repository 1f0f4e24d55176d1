/** Zone rules come from the copy of the IANA database in Node.js, through `Intl`. */
import {
  call,
  defineConstructor,
  defineDataHooks,
  defineGetters,
  defineMethods,
  exceptions,
  nativeType,
  PyObject,
  perRun,
  pyError,
  refuseMembers,
  repr,
  toText,
  typeError,
  unsupported,
  type Value,
} from "../runtime/index.ts";
import { floor } from "../types/ratio.ts";
import { atWallClock, DateTime } from "./datetime/datetime.ts";
import { parseOffset } from "./datetime/iso-format.ts";
import { DAY, TimeDelta } from "./datetime/timedelta.ts";
import { tzinfoType } from "./datetime/zones.ts";
import { byName, type Members } from "./declare.ts";

const zoneType = nativeType<Zone>("zoneinfo.ZoneInfo", tzinfoType);
const notFoundType = nativeType("zoneinfo.ZoneInfoNotFoundError", exceptions.KeyError);

/** `Intl` abbreviates a zone only in the locales that use it. These are the ones that match IANA's. */
const LOCALES = ["en-US", "en-GB", "en-AU", "en-IN", "ja-JP"];
const ABBREVIATION = /^(?:UTC|GMT|BST|IST|JST|HST|(?:[ECMP]|AK|NZ|A[ECW])[SD]T|[CEW]ES?T)$/;

function zoneNameAt(format: Intl.DateTimeFormat, instant: bigint): string {
  const parts = format.formatToParts(Number(floor([instant, 1000n])));
  return parts.find(({ type }) => type === "timeZoneName")?.value ?? "";
}

class Zone extends PyObject {
  readonly key: string;
  readonly #format: Intl.DateTimeFormat;

  constructor(key: string) {
    super(zoneType);
    this.key = key;
    this.#format = new Intl.DateTimeFormat("en-US", { timeZone: key, timeZoneName: "longOffset" });
  }

  offsetAt(instant: bigint): bigint {
    return BigInt(parseOffset(zoneNameAt(this.#format, instant).replace("GMT", "") || "Z") ?? 0);
  }

  /** Where the clock skips or repeats, `fold` picks the offset from before (0) or after (1). */
  offsetFor(wallClock: bigint, fold: number): bigint {
    const around = [this.offsetAt(wallClock - DAY), this.offsetAt(wallClock + DAY)];
    if (fold) around.reverse();
    return around.find((offset) => this.offsetAt(wallClock - offset) === offset) ?? around[0] ?? 0n;
  }
}

const zones = perRun(() => new Map<string, Zone>());

function toDateTime(moment: Value): DateTime {
  if (moment instanceof DateTime) return moment;
  throw typeError("argument must be a datetime");
}

const offsetOf = (self: Zone, { wallClock, time }: DateTime) =>
  self.offsetFor(wallClock, time.fold);

defineConstructor(zoneType, "ZoneInfo(key)", (_, name) => {
  const key = toText(name);
  try {
    const zone = zones().get(key) ?? new Zone(key);
    zones().set(key, zone);
    return zone;
  } catch (thrown) {
    throw thrown instanceof RangeError
      ? pyError(notFoundType, `No time zone found with key ${key}`)
      : thrown;
  }
});
defineGetters(zoneType, { key: (self) => self.key });
defineMethods(zoneType, {
  "utcoffset(dt, /)": (self, moment) =>
    moment === null ? null : new TimeDelta(offsetOf(self, toDateTime(moment))),
  "fromutc(dt, /)": (self, moment) => {
    const { wallClock: instant, type } = toDateTime(moment);
    const offset = self.offsetAt(instant);
    return atWallClock(
      instant + offset,
      self,
      type,
      Number(self.offsetFor(instant + offset, 0) !== offset),
    );
  },
  "tzname(dt, /)": (self, moment) => {
    if (moment === null) return null;
    const instant = toDateTime(moment).wallClock - offsetOf(self, toDateTime(moment));
    for (const locale of LOCALES) {
      const name = zoneNameAt(
        new Intl.DateTimeFormat(locale, { timeZone: self.key, timeZoneName: "short" }),
        instant,
      );
      if (ABBREVIATION.test(name)) return name;
    }
    throw unsupported(`the abbreviation of ${self.key}`, "Show the offset with %z.");
  },
  "__str__()": (self) => self.key,
  "__repr__()": (self) => `zoneinfo.ZoneInfo(key=${repr(self.key)})`,
});
refuseMembers(zoneType, "dst");
defineDataHooks(zoneType, {
  toJson: (self) => self.key,
  keep: { save: (self) => [self.key], restore: (parts) => call(zoneType, parts) },
});

export const zoneinfo: Members = byName(zoneType, notFoundType);
