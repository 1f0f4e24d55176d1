/** Markup that is safe to send. Only the `html` template makes it. */
class Markup {
  readonly #source: string;

  constructor(source: string) {
    this.#source = source;
  }

  toString(): string {
    return this.#source;
  }
}

export type Html = Markup;

/** `false` and `undefined` show nothing, so that `${condition && html`...`}` works. */
type Content = Html | string | number | false | undefined | readonly Content[];

/** A template whose values stay text, between tags or in an attribute that is in quotes. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Markup(String.raw({ raw: parts }, ...values.map(render)));
}

function render(content: Content): string {
  if (content instanceof Markup) return content.toString();
  if (Array.isArray(content)) return content.map(render).join("");
  if (content === false || content === undefined) return "";
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
