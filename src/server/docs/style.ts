export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #fff; --panel: #f6f7f9; --line: #dfe3e8; --text: #1b2129; --quiet: #586270;
  --link: #1f5bc4; --read: #12703f; --danger: #b3261e;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #111418; --panel: #1a1f26; --line: #2c333d; --text: #e4e8ed; --quiet: #9aa5b3;
    --link: #85b4ff; --read: #62d296; --danger: #ff958c;
  }
}
* { box-sizing: border-box; }
body {
  display: grid; grid-template-columns: 17rem minmax(0, 1fr); margin: 0;
  background: var(--page); color: var(--text); font: 15px/1.55 system-ui, sans-serif;
}
a { color: var(--link); }
nav {
  position: sticky; top: 0; height: 100vh; overflow-y: auto; padding: 1.5rem;
  background: var(--panel); border-right: 1px solid var(--line);
}
nav a, h3 a { color: inherit; text-decoration: none; }
nav a { display: block; }
nav a:hover, h3 a:hover { color: var(--link); }
nav ul { margin: .25rem 0 0; padding: 0 0 0 .8rem; list-style: none; border-left: 1px solid var(--line); }
nav li { color: var(--quiet); font: 13px/1.9 var(--mono); }
.brand { font-size: 1.2rem; font-weight: 700; }
.brand small { color: var(--quiet); font-size: .8rem; font-weight: 400; }
.group { margin-top: 1rem; font-weight: 600; }
main { max-width: 62rem; padding: 1.5rem 3rem 6rem; }
h2 { margin: 3.5rem 0 0; font-size: 1.6rem; }
h3 { margin: 0; font: 600 1.1rem var(--mono); overflow-wrap: anywhere; }
h4 { margin: 1.4rem 0 .4rem; }
article { margin-top: 1.25rem; padding: 1.5rem; border: 1px solid var(--line); border-radius: 10px; scroll-margin: 1rem; }
article:target { border-color: var(--link); }
.method { padding: .1rem .45rem; border: 1px solid; border-radius: 5px; color: var(--link); font-size: .7rem; vertical-align: middle; }
.GET { color: var(--read); }
.DELETE { color: var(--danger); }
pre, code { font: 13px/1.55 var(--mono); }
pre { margin: .6rem 0; padding: .7rem .9rem; border-radius: 6px; background: var(--panel); white-space: pre-wrap; overflow-wrap: anywhere; }
.table { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 14px; }
th, td { padding: .35rem 1.2rem .35rem 0; text-align: left; vertical-align: baseline; }
th { color: var(--quiet); font-size: 12px; font-weight: 600; }
td { border-top: 1px solid var(--line); }
td:first-child { width: 12rem; white-space: nowrap; }
@media (max-width: 52rem) {
  body { display: block; }
  nav { position: static; height: auto; border-right: 0; }
  nav ul { display: none; }
  .group { display: inline-block; margin: .6rem 1rem 0 0; }
  main, article { padding: 1rem; }
}
`;
