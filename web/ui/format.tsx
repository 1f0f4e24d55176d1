const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const BYTE_UNITS = ["B", "KB", "MB", "GB", "TB"];

export const DAY_MS = 86_400_000;
export const GIGABYTE = 1024 ** 3;

export function Day({ at }: { at: string }) {
  return <Time at={at} format={DAY} />;
}

export function Moment({ at }: { at: string }) {
  return <Time at={at} format={MOMENT} />;
}

function Time({ at, format }: { at: string; format: Intl.DateTimeFormat }) {
  return (
    <time dateTime={at} title={at}>
      {format.format(new Date(at))}
    </time>
  );
}

export function byteSize(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(bytes || 1) / 10), BYTE_UNITS.length - 1);
  const amount = (bytes / 1024 ** power).toLocaleString(undefined, { maximumFractionDigits: 1 });
  return `${amount} ${BYTE_UNITS[power]}`;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString()} ${count === 1 ? one : many}`;
}

/** `dns_manager` becomes "DNS manager". */
export function inWords(key: string): string {
  const words = key
    .replaceAll("_", " ")
    .replace(/\b(dns|dkim|dmarc|mx|spf|ok)\b/, (short) => short.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}
