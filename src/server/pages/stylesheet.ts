import { html } from "./html.ts";

/**
 * Plain elements need no class. The few there are: `primary` (a button), `actions` and `inline`
 * (rows of controls), `choice` (a label around a radio button or checkbox), `quiet` and `alert`.
 */
export const STYLESHEET = html`
:root {
  color-scheme: light dark;
  --page: #f5f5f2; --card: #fff; --text: #1c211f; --quiet: #5b635f; --line: #dcdfda;
  --edge: #868e89; --accent: #1d6a4f; --on-accent: #fff; --tint: #eef6f1;
  --alert: #93271c; --alert-tint: #fcefec;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #111413; --card: #1a1e1c; --text: #e7eae7; --quiet: #a0a9a3; --line: #303633;
    --edge: #6c756f; --accent: #6fcba3; --on-accent: #0c1f17; --tint: #1c2b24;
    --alert: #f5aba0; --alert-tint: #34201d;
  }
}
* { box-sizing: border-box; }
body {
  max-width: 32rem; margin: 0 auto; padding: clamp(1.25rem, 7vh, 4.5rem) 1rem 2rem;
  background: var(--page); color: var(--text);
  font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere;
}
header { margin: 0 0.25rem 0.875rem; color: var(--accent); font-weight: 650; }
main {
  padding: clamp(1.25rem, 5vw, 2rem); border: 1px solid var(--line); border-radius: 0.875rem;
  background: var(--card);
}
main > :last-child { margin-bottom: 0; }
h1 { margin: 0 0 0.75rem; font-size: 1.375rem; line-height: 1.3; letter-spacing: -0.01em; }
p { margin: 0 0 1rem; }
a { color: var(--accent); }
code { font: 0.875em ui-monospace, monospace; }
small { display: block; font-size: 0.875rem; }
small, .quiet, dt { color: var(--quiet); }
dl {
  display: grid; grid-template-columns: max-content 1fr; gap: 0.375rem 1rem;
  margin: 0 0 1.25rem; padding: 0.875rem 0; border-block: 1px solid var(--line);
  font-size: 0.9375rem;
}
dd { margin: 0; }
fieldset { min-width: 0; margin: 0 0 1.25rem; padding: 0; border: 0; }
legend, label[for] { display: block; margin-bottom: 0.375rem; padding: 0; font-weight: 600; }
input, button { font: inherit; }
input:not([type="radio"], [type="checkbox"]), button {
  min-height: 2.75rem; padding: 0 0.875rem; border: 1px solid var(--edge); border-radius: 0.5rem;
  background: var(--card); color: inherit;
}
input:not([type="radio"], [type="checkbox"]) { width: 100%; min-width: 0; }
label[for] + input { margin-bottom: 1rem; }
button { padding: 0 1.25rem; font-weight: 600; white-space: nowrap; cursor: pointer; }
button:hover { background: var(--tint); }
button.primary { border-color: var(--accent); background: var(--accent); color: var(--on-accent); }
button.primary:hover { filter: brightness(1.1); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
.actions, .inline { display: flex; gap: 0.625rem; }
.actions { margin-top: 0.5rem; }
.actions button { flex: 1; }
.choice {
  display: flex; gap: 0.75rem; margin-bottom: 0.5rem; padding: 0.625rem 0.875rem;
  border: 1px solid var(--line); border-radius: 0.5rem; cursor: pointer;
}
.choice:has(:checked) { border-color: var(--accent); background: var(--tint); }
.choice input { flex: none; width: 1rem; height: 1rem; margin: 0.25rem 0 0; accent-color: var(--accent); }
.choice:not(:has(:checked)) + .if-chosen { display: none; }
.if-chosen { display: grid; gap: 0.5rem; padding: 0.25rem 0 0 1rem; }
.list { max-height: 17rem; overflow-y: auto; }
.list .choice { margin: 0; padding-block: 0.375rem; border: 0; }
.alert {
  padding: 0.625rem 0.875rem; border-radius: 0.5rem;
  background: var(--alert-tint); color: var(--alert);
}
`;
