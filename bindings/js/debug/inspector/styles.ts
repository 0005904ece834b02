export const STYLES = `
:host {
  all: initial;
  --back: #171a21; --raised: #20242e; --line: #333947; --text: #dde2ec; --dim: #97a1b5;
  --accent: #7cc4ff; --chosen: #1f3a57; --warn: #f2c46d; --bad: #ff9494;
  --mono: 12px/1.5 ui-monospace, Menlo, Consolas, monospace;
  --control: 26px;
  position: fixed; inset: auto 8px 8px auto; z-index: 2147483647;
  display: grid; grid-template: auto minmax(0, 1fr) / auto minmax(0, 1fr);
  box-sizing: border-box; overflow: hidden;
  border: 1px solid var(--line); border-radius: 8px; box-shadow: 0 4px 24px #0006;
  background: var(--back); color: var(--text); color-scheme: dark;
  font: 12px/1.5 system-ui, sans-serif;
}
:host([open]) {
  width: min(620px, 100% - 16px); height: min(clamp(400px, 70dvh, 460px), 100dvh - 16px);
  container-type: size;
}
:host([hidden]), :host(:not([open])) .idle, [hidden], .notice:empty { display: none !important; }
* { box-sizing: border-box; scrollbar-width: thin; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }

button, input, select { font: inherit; color: inherit; accent-color: var(--accent); }
button, select, input:not([type='checkbox']) {
  min-height: var(--control); padding: 0 8px;
  border: 1px solid var(--line); border-radius: 4px; background: var(--back);
}
button { background: var(--raised); cursor: pointer; white-space: nowrap; }
button:hover { border-color: var(--dim); }
button:disabled, [aria-disabled='true'] { opacity: 0.45; cursor: default; }
::placeholder { color: var(--dim); }
label { display: flex; align-items: center; gap: 4px; }
h2 { margin: 0; padding: 6px 10px 2px; color: var(--dim); font: inherit; font-weight: 600; }
code { display: block; font: var(--mono); overflow-wrap: anywhere; }

.toggle { min-height: 36px; padding: 0 12px; border: 0; border-radius: 0; font-weight: 700; }
.toggle::before { content: '▸' / ''; margin-right: 6px; color: var(--accent); }
.toggle[aria-expanded='true']::before { content: '▾' / ''; }
.session { display: contents; }
.session > *, .idle { grid-column: 1 / -1; }
:host([open]) { grid-template-rows: auto auto auto minmax(0, 1fr); }
.session > header {
  grid-column: 2; display: flex; align-items: center; gap: 6px; padding: 0 6px;
  background: var(--raised);
}
.tick { flex: 1; color: var(--dim); font: var(--mono); white-space: nowrap; overflow: hidden; }
header button { min-width: 62px; background: var(--back); }

nav { display: flex; flex-wrap: wrap; border-bottom: 1px solid var(--line); background: var(--raised); }
nav button { min-height: 30px; padding: 0 10px; border: 0; border-radius: 0; color: var(--dim); }
nav button:hover { color: var(--text); }
nav [aria-selected='true'] { color: var(--text); box-shadow: inset 0 -2px var(--accent); }
section { grid-row: 4; display: flex; flex-direction: column; min-height: 0; }
.bar { display: flex; align-items: center; gap: 8px; padding: 6px 10px; border-bottom: 1px solid var(--line); }
.bar span { white-space: nowrap; }
.bar select { min-width: 0; }
.search { flex: 1; width: 4em; min-width: 4em; }
.scroll { flex: 1; min-height: 0; overflow: auto; scroll-padding-top: 24px; }
.detail { flex: none; max-height: 40%; overflow: auto; border-top: 1px solid var(--line); background: var(--raised); }
.detail thead { display: none; }
.note, .idle, .notice { margin: 0; padding: 10px; color: var(--dim); }
.foot { flex: none; max-height: 40%; padding-block: 4px; overflow: auto; border-top: 1px solid var(--line); overflow-wrap: anywhere; }
.foot:empty { padding: 0; border: 0; }
.notice { background: #42201f; color: #ffd2d2; overflow-wrap: anywhere; }

table { width: 100%; table-layout: fixed; border-spacing: 0; }
th, td { padding: 2px 0 2px 10px; overflow: hidden; text-align: left; text-overflow: ellipsis; white-space: pre; }
th { position: sticky; top: 0; border-bottom: 1px solid var(--line); background: var(--back); font-weight: 400; }
td { font: var(--mono); vertical-align: top; }
tbody tr:nth-child(even) { background: #ffffff08; }
tbody tr:has(button):hover { background: #ffffff14; cursor: pointer; }
tbody tr:has(button[aria-current]), tbody tr:has(button[aria-current]):hover { background: var(--chosen); }
tr:has(:focus-visible) { outline: 1px solid var(--accent); outline-offset: -1px; }
td button:focus-visible { outline: none; }
td button {
  display: block; width: 100%; min-height: 0; padding: 0; border: 0; background: none;
  overflow: hidden; text-align: left; text-overflow: ellipsis;
}
:is(th, td).name { width: 30%; }
:is(th, td).system { width: 19%; }
:is(th, td).number { width: 68px; }
:is(th, td).short { width: 90px; }
.name { color: var(--accent); }
.dim, .number, :is(th, th.name, th.warn) { color: var(--dim); }
.warn { color: var(--warn); }
.bad, .prevented .name { color: var(--bad); }
.prevented button { text-decoration: line-through; }
.undone { font-style: italic; opacity: 0.65; }
td.wrap, td.warn { padding-right: 10px; white-space: pre-wrap; overflow-wrap: anywhere; }
td.share { background: linear-gradient(to right, var(--chosen) var(--share), transparent 0); }

.chain { margin: 0; padding: 0 10px 8px; list-style: none; overflow-wrap: anywhere; }
.chain li { position: relative; padding: 2px 0 2px 16px; }
.chain li::before { content: '↳' / 'caused'; position: absolute; left: 0; color: var(--dim); }
.chain li:first-child::before { content: '•' / ''; }
.chain b { font: var(--mono); font-weight: 600; }

form { display: grid; grid-template-columns: fit-content(45%) minmax(0, 1fr); gap: 6px 12px; padding: 10px; }
form label { display: contents; }
form label > span { align-self: center; font: var(--mono); overflow-wrap: anywhere; }
form input { justify-self: stretch; font: var(--mono); }
form [type='checkbox'], form button { grid-column: 2; justify-self: start; margin: 0; }
form [type='checkbox'] { align-self: center; }
form button { border-color: var(--accent); background: var(--chosen); }

@container (max-width: 480px) {
  nav button { flex: auto; padding: 0 4px; }
  .wide { display: none; }
  :is(th, td).name:not(.short) { width: 40%; }
  :is(th, td).system { width: 24%; }
  .number + :is(th, td).name:not(.short) { width: auto; }
  td.rest { white-space: pre-wrap; overflow-wrap: anywhere; }
  .short + td.rest { white-space: pre; }
}
/* Low and wide, as on a phone held sideways: the details go beside the list. */
@container (max-height: 380px) and (min-width: 481px) {
  section:has(> .detail:not([hidden])) {
    display: grid; grid-template: 'bar bar' auto 'list detail' minmax(0, 1fr) 'foot foot' auto / 3fr 2fr;
  }
  section:has(> .detail:not([hidden])) .wide { display: none; }
  section:has(> .detail:not([hidden])) .number + .name { width: auto; }
  .bar { grid-area: bar; }
  .foot { grid-area: foot; max-height: 4em; }
  section > .scroll { grid-area: list; }
  .detail { grid-area: detail; max-height: none; border-top: 0; }
}
@media (pointer: coarse) {
  :host { --control: 32px; }
  input, select, form input { font-size: 16px; }
  th, td { padding-block: 6px; }
}
`;
