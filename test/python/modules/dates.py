import calendar
import time
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from datetime import time as clock
from zoneinfo import ZoneInfo


def raised(action):
    try:
        action()
    except Exception as error:
        return f"{type(error).__name__}: {error}"


berlin = ZoneInfo("Europe/Berlin")
repeated = datetime(2026, 10, 25, 1, 30, tzinfo=UTC).astimezone(berlin)
assert repr(repeated) == (
    "datetime.datetime(2026, 10, 25, 2, 30, fold=1, tzinfo=zoneinfo.ZoneInfo(key='Europe/Berlin'))"
)
assert f"{repeated:%H:%M %Z %z}" == "02:30 CET +0100"
assert str(repeated.replace(fold=0)) == "2026-10-25 02:30:00+02:00"
assert raised(lambda: ZoneInfo("Nowhere/Land")) == (
    "ZoneInfoNotFoundError: 'No time zone found with key Nowhere/Land'"
)
assert raised(lambda: datetime(2026, 1, 1) < repeated) == (
    "TypeError: can't compare offset-naive and offset-aware datetimes"
)
assert raised(lambda: datetime(2026, 1, 1) - repeated) == (
    "TypeError: can't subtract offset-naive and offset-aware datetimes"
)
assert (datetime(2026, 1, 1) == date(2026, 1, 1)) == False
assert raised(lambda: date(2026, 1, 1) < datetime(2026, 1, 1)) == (
    "TypeError: can't compare datetime.datetime to datetime.date"
)
assert raised(lambda: date(2026, 2, 30)) == "ValueError: day is out of range for month"
assert raised(lambda: date.max + timedelta(1)) == "OverflowError: date value out of range"
assert raised(lambda: datetime.strptime("1 Feb", "%Y")) == (
    "ValueError: time data '1 Feb' does not match format '%Y'"
)
assert raised(lambda: datetime.strptime("2026-01-02x", "%Y-%m-%d")) == (
    "ValueError: unconverted data remains: x"
)
assert repr(datetime.combine(date(2026, 1, 2), clock(3, 4, tzinfo=timezone(timedelta(hours=-5))))) == (
    "datetime.datetime(2026, 1, 2, 3, 4, tzinfo=datetime.timezone(datetime.timedelta(days=-1, seconds=68400)))"
)
assert clock.fromisoformat("03:04:05.5Z").isoformat("milliseconds") == "03:04:05.500+00:00"
assert date(2026, 12, 31).timetuple().tm_yday == 365
assert repr(date(2027, 1, 1).isocalendar()) == (
    "datetime.IsoCalendarDate(year=2026, week=53, weekday=5)"
)
assert repr((timedelta(hours=-1), str(timedelta(hours=-1)), sum([timedelta(1)] * 2, timedelta()))) == (
    "(datetime.timedelta(days=-1, seconds=82800), '-1 day, 23:00:00', datetime.timedelta(days=2))"
)
assert abs(datetime.now(UTC).timestamp() - time.time()) < 60


class Fixed(tzinfo):
    def utcoffset(self, moment):
        return timedelta(hours=3)

    def dst(self, moment):
        return timedelta()


assert repeated.astimezone(Fixed()).isoformat() == "2026-10-25T04:30:00+03:00"
assert (calendar.monthrange(2028, 2), calendar.month_abbr[2], calendar.monthcalendar(2026, 3)[0]) == (
    ((1, 29), "Feb", [0, 0, 0, 0, 0, 0, 1])
)
assert calendar.day_abbr[5:] == ["Sat", "Sun"] and list(calendar.month_name).index("May") == 5
