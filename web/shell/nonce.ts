/** What the page's content security policy asks of a style sheet added at run time. */
export const STYLE_NONCE =
  document.querySelector<HTMLMetaElement>("meta[property=csp-nonce]")?.nonce ?? "";
