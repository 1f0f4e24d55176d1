/** A failed call, in the same form whichever interface carried it. */
export class Refusal extends Error {
  code: string;
  hint?: string;

  constructor({ code, message, ...rest }) {
    super(message);
    Object.assign(this, { code, ...rest });
  }
}
