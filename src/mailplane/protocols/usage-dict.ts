import { type Conversation, upTo } from "./frames.ts";

// As much of Dovecot's dict protocol as its quota_clone plugin speaks. A line is a command letter
// and fields between tabs. Transactions begin (B), set (S), and commit (C) or roll back (R).

const LONGEST_LINE = 4096;
const BYTES_USED = "priv/quota/storage";

export function usageDict(report: (user: string, bytes: number) => void): Conversation<string> {
  const users = new Map<string, string>();
  return {
    cut: upTo("\n", LONGEST_LINE),
    async answer(line) {
      const command = line[0];
      const [transaction = "", subject = "", value = ""] = line.slice(1).split("\t");
      const user = users.get(transaction);
      if (command === "B") users.set(transaction, subject);
      if (command === "S" && user && subject === BYTES_USED && /^\d{1,15}$/.test(value)) {
        report(user, Number(value));
      }
      if (command === "C" || command === "R") users.delete(transaction);
      return command === "C" ? `O${transaction}\n` : undefined;
    },
  };
}
