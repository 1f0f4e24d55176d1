import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { inWords } from "./format.tsx";
import styles from "./ui.module.css";

const NOTICE_ICONS = { good: CircleCheck, warn: TriangleAlert, bad: CircleAlert, info: Info };

type Tone = keyof typeof NOTICE_ICONS;

const WORDS_BY_TONE: [Tone, string[]][] = [
  ["good", ["active", "ok", "verified", "internal", "accepted", "completed", "created"]],
  ["warn", ["pending", "suspended", "paused", "missing", "rolled_back"]],
  ["bad", ["wrong", "failed", "refused", "expired", "drifted"]],
  ["info", ["simulated", "updated"]],
];

/** Shows any of the API's status words, unless it is given a label. */
export function Status({ is, label }: { is: string; label?: string }) {
  const [tone = "plain"] = WORDS_BY_TONE.find(([, words]) => words.includes(is)) ?? [];
  return (
    <span className={styles.status} data-tone={tone}>
      {label ?? inWords(is)}
    </span>
  );
}

export function Notice({ tone, children }: { tone: Tone; children: ReactNode }) {
  const Icon = NOTICE_ICONS[tone];
  return (
    <div className={styles.notice} data-tone={tone} role={tone === "bad" ? "alert" : "status"}>
      <Icon size={17} />
      <div>{children}</div>
    </div>
  );
}
