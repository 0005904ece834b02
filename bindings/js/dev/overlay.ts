// Shows a page's problems in Vite's overlay, one at a time, until each is mended or dismissed.
import type { Problem } from './messages.js';
import { inWorker, socket } from './socket.js';

const TAG = 'vite-error-overlay';

type Overlay = HTMLElement & { close(): void };

/** An error may follow from one of a kind before it. */
const URGENCY: Problem['kind'][] = ['build', 'trap', 'reload', 'callback'];

let problems: Problem[] = [];
let shown: Overlay | undefined;
/** The C files whose worlds failed as the page started. */
const stalled = new Set<string | undefined>();

function offer({ url, name, commands }: NonNullable<Problem['recording']>): HTMLElement {
  const link = Object.assign(document.createElement('a'), { href: url, download: name });
  link.append('Download the recording of this game');
  link.style.color = 'var(--cyan)';
  const block = document.createElement('pre');
  block.append(link, `, and reproduce the trap with:\n\n${commands}`);
  block.style.cssText = 'font-size: 13px; white-space: pre-wrap';
  return block;
}

function show(): void {
  const [problem] = problems.toSorted((a, b) => URGENCY.indexOf(a.kind) - URGENCY.indexOf(b.kind));
  if (!problem) return;
  const { message, loc, frame, details: stack, recording } = problem;
  const ErrorOverlay = customElements.get(TAG)!;
  const overlay = new ErrorOverlay({ plugin: 'tickwire', message, loc, frame, stack }) as Overlay;
  if (recording) overlay.shadowRoot!.querySelector('[part=stack]')!.before(offer(recording));
  for (const other of Array.from(document.querySelectorAll<Overlay>(TAG))) other.close();
  document.body.append(overlay);
  shown = overlay;
}

/** Closes the overlay, and forgets what is mended. If the user has closed it, that is everything. */
function drop(isMended: (problem: Problem) => boolean): void {
  const wasDismissed = shown?.isConnected === false;
  const gone = problems.filter((problem) => wasDismissed || isMended(problem));
  for (const { recording } of gone) if (recording) URL.revokeObjectURL(recording.url);
  problems = problems.filter((problem) => !gone.includes(problem));
  shown?.close();
  shown = undefined;
}

if (socket && !inWorker) {
  socket.on('tickwire:problem', (problem) => {
    if (problem.atStart) stalled.add(problem.file);
    drop(({ kind, file }) => kind === 'build' && problem.kind === kind && problem.file === file);
    problems.push(problem);
    show();
  });

  // A callback that still fails is reported again.
  socket.on('tickwire:built', ({ file }) => {
    if (stalled.has(file)) location.reload();
    drop((problem) => problem.file === file || problem.kind === 'callback');
    show();
  });

  // If Vite's first update found an overlay, it would reload the page, and the game would be lost.
  socket.on('vite:beforeUpdate', () => drop(({ kind }) => kind === 'callback'));
  socket.on('vite:afterUpdate', () => shown ?? show());
}
