import type { Metric } from "prom-client";

export interface Reading {
  readonly labels?: Readonly<Record<string, string | number>>;
  readonly value: number;
  /** For the parts of a histogram. */
  readonly suffix?: "_bucket" | "_sum" | "_count";
}

export interface Family {
  readonly name: string;
  readonly type: "counter" | "gauge" | "histogram";
  readonly help: string;
  readonly readings: Iterable<Reading>;
}

/** Prometheus' text format. A server that is never scraped never loads the library. */
export async function expose(families: readonly Family[]): Promise<{ type: string; text: string }> {
  const { Registry } = await import("prom-client");
  const registry = new Registry();
  for (const { readings, ...family } of families) {
    const values = [...readings].map(({ labels, value, suffix = "" }) => ({
      metricName: family.name + suffix,
      labels,
      value,
    }));
    // A registry asks nothing more of a metric than its name and `get`.
    const metric = { name: family.name, get: () => ({ ...family, values }) };
    registry.registerMetric(metric as unknown as Metric);
  }
  return { type: registry.contentType, text: await registry.metrics() };
}

/** One reading for each entry, with its key as the label. */
export function labelled(label: string, entries: Iterable<readonly [string, number]>): Reading[] {
  return [...entries].map(([key, value]) => ({ labels: { [label]: key }, value }));
}
