/** Markup that is safe to send as it is. */
export interface Html {
  readonly markup: string;
}

type Content = string | Html | undefined | readonly Content[];

/** A template whose strings are escaped, so that text stays text. */
export function html(parts: TemplateStringsArray, ...contents: Content[]): Html {
  return { markup: String.raw({ raw: parts }, ...contents.map(render)) };
}

function render(content: Content = ""): string {
  if (typeof content === "string") {
    return content.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
  }
  return "markup" in content ? content.markup : content.map((inner) => render(inner)).join("");
}
