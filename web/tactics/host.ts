// Runs the rules in this page, for two players at one screen. It is the only file that has them:
// online.ts puts a server in its place, and the rest stays as it is.
import { GenerativeSimulation, readLog } from 'tickwire/sim';
import { createWorld, type Schema } from './build/tactics.js';
import { type Logged, REQUESTS, type View } from './world.js';

export function host(view: View, seed: number): void {
  const page = view.world;
  const rules = new GenerativeSimulation(createWorld({ seed }));
  const history: { before: Uint8Array; event: Logged; shown: boolean }[] = [];

  const read = (log: Uint8Array) => readLog<Schema>(log).events[0];
  const sendState = () => page.restore(rules.world.snapshot({ random: false }));
  const sendHistory = () =>
    page.emit('history.changed', {
      shown: history.filter((step) => step.shown).map((step) => step.event),
      canUndo: history.length > 0,
    });

  async function play(...input: Parameters<typeof rules.input>) {
    const before = rules.world.snapshot();
    const { log, prevented, reason = '' } = rules.input(...input);
    const step = { before, event: read(log), shown: false };
    if (prevented) page.emit('request.refused', reason);
    else history.push(step);
    sendHistory();
    await view.replay(log);
    step.shown = true;
    sendHistory();
  }

  /** The rules run ahead of the animations, but a player means the turn that is on show. */
  function request(type: (typeof REQUESTS)[number], payload: Parameters<typeof rules.input>[1]) {
    const isEnding = history.some(({ event, shown }) => !shown && event.type === 'turn.end');
    const isStale = rules.world.resource('Battle').turn !== page.resource('Battle').turn;
    if (type === 'turn.end' && isEnding) return; // or it would skip the other side's turn
    if (isStale && type !== 'battle.restart')
      page.emit('request.refused', 'This turn has been ended.');
    else void play(type, payload);
  }

  function undo() {
    const step = history.pop();
    if (!step) return;
    rules.world.restore(step.before);
    sendState(); // which ends any animation
    sendHistory();
  }

  for (const name of REQUESTS) {
    page.listen(name, (payload) => {
      if (view.replaying) return; // a log holds its request, too
      request(page.currentEvent!.type as typeof name, payload);
    });
  }
  page.listen('history.undo', undo);
  page.listen('preview.wanted', (attack) => {
    page.emit('preview.ready', read(rules.preview(...attack).log));
  });

  sendState();
}
