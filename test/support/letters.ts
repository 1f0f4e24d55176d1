import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";
import { onTestFinished } from "vitest";

/** A mail server on loopback until the test ends. It first answers recipients with `refusals`. */
export async function startLetterbox(refusals = []) {
  const letters = [];
  const recipients = [];
  const smtp = new SMTPServer({
    disabledCommands: ["AUTH", "STARTTLS"],
    disableReverseLookup: true,
    closeTimeout: 100,
    onRcptTo({ address }, _, done) {
      recipients.push(address);
      const responseCode = refusals.shift();
      done(responseCode && Object.assign(new Error("No"), { responseCode }));
    },
    async onData(stream, _, done) {
      letters.push(await PostalMime.parse(await buffer(stream)));
      done();
    },
  });
  await once(smtp.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => new Promise((resolve) => smtp.close(resolve)));
  return { smtpUrl: `smtp://127.0.0.1:${smtp.server.address().port}`, letters, recipients };
}
