import { byName, type Members } from "../declare.ts";
import { dateType } from "./date.ts";
import { datetimeType } from "./datetime.ts";
import { timeType } from "./time.ts";
import { timedeltaType } from "./timedelta.ts";
import { timezoneType, tzinfoType, UTC } from "./zones.ts";

export const datetime: Members = {
  MINYEAR: 1,
  MAXYEAR: 9999,
  UTC,
  ...byName(dateType, datetimeType, timeType, timedeltaType, timezoneType, tzinfoType),
};
