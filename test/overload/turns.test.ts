import { expect, test } from "vitest";
import { nextTurn, sharedByTurn } from "../../src/overload/turns.ts";

test("askers share a lookup only if it had not begun when they asked", async () => {
  const answers = [];
  const find = sharedByTurn((key) => new Promise((answer) => answers.push(() => answer(key))));
  const together = [find("a"), find("a"), find("b")];
  await nextTurn();
  expect(answers).toHaveLength(2);

  const late = find("a");
  await nextTurn();
  expect(answers).toHaveLength(3);
  for (const answer of answers) answer();
  expect(await Promise.all([...together, late])).toEqual(["a", "a", "b", "a"]);
});
