// Runs the rules in this page, for two players at one screen or one against the bot. It is the only
// file that has them: online.ts puts a server in its place, and the rest stays as it is.
import { GenerativeSimulation, type Outcome } from 'tickwire/sim';
import { chooseInput } from './bot.js';
import { createWorld } from './tactics.c';
import { entryOf } from './combat-log.js';
import { SIDES } from './sides.js';
import { readSave, type Save, writeSave } from './tab-save.js';
import { type Input, type Logged, REQUESTS, type View } from './world.js';

const [HUMAN, BOT] = [0, 1];

type Step = Save['moves'][number] & { before: Uint8Array; event: Logged; shown: boolean };

export function host(view: View, newSeed: number, hasBot: boolean): void {
  const page = view.world;
  const { seed, moves } = readSave() ?? { seed: newSeed, moves: [] };
  const rules = new GenerativeSimulation(createWorld({ seed }));
  const history: Step[] = [];

  // Against the bot the page gets one player's view. Two at one screen share all of it.
  const logOf = (outcome: Outcome) => (hasBot ? outcome.logFor(HUMAN) : outcome.log);
  const sendState = () =>
    page.restore(rules.world.snapshot(hasBot ? { player: HUMAN } : { random: false }));
  const lastByHand = () => history.findLastIndex(({ player }) => !hasBot || player === HUMAN);

  function sendHistory() {
    writeSave({ seed, moves: history.map(({ input, player }) => ({ input, player })) });
    page.emit('history.changed', {
      shown: history.filter((step) => step.shown).map((step) => step.event),
      canUndo: lastByHand() >= 0,
    });
  }

  function apply(input: Input, player: number, shown: boolean) {
    const before = rules.world.snapshot();
    const outcome = rules.input(input[0], input[1], { player });
    const step = { input, player, before, event: entryOf(logOf(outcome)), shown };
    if (!outcome.prevented) history.push(step);
    return { outcome, step };
  }

  async function play(input: Input, player: number) {
    const { outcome, step } = apply(input, player, false);
    if (outcome.prevented) page.emit('request.refused', outcome.reason ?? '');
    sendHistory();
    await view.replay(logOf(outcome));
    step.shown = true;
    sendHistory();
    moveBot();
  }

  /** It waits until all before has been shown. */
  function moveBot() {
    const input = hasBot && history.every((step) => step.shown) && chooseInput(rules, BOT);
    if (input) void play(input, BOT);
  }

  /** The rules run ahead of the animations, but a player means the turn that is on show. */
  function request(input: Input) {
    const [type] = input;
    const { turn } = rules.world.resource('Battle');
    const player = hasBot ? HUMAN : (rules.waiting?.player ?? SIDES.indexOf(turn));
    const isEnding = history.some(({ event, shown }) => !shown && event.type === 'turn.end');
    if (type === 'turn.end' && isEnding) return; // or it would skip the other side's turn
    if (turn !== page.resource('Battle').turn && type !== 'battle.restart')
      page.emit('request.refused', 'This turn has been ended.');
    else if (rules.waiting && (type !== rules.waiting.request || player !== rules.waiting.player))
      page.emit('request.refused', 'The game is waiting for a choice.');
    else void play(input, player);
  }

  /** Takes back a person's last input, and all that the bot has done since. */
  function undo() {
    if (lastByHand() < 0) return;
    const [step] = history.splice(lastByHand());
    rules.world.restore(step.before);
    sendState(); // which ends any animation
    sendHistory();
  }

  for (const name of REQUESTS) {
    page.listen(name, (payload) => {
      if (view.replaying) return; // a log holds its request, too
      request([page.currentEvent!.type as typeof name, payload]);
    });
  }
  page.listen('history.undo', undo);
  page.listen('preview.wanted', (attack) => {
    if (!rules.waiting) page.emit('preview.ready', entryOf(rules.preview(...attack).log));
  });

  try {
    for (const { input, player } of moves) apply(input, player, true);
  } catch (error) {
    console.warn('The rules have changed, so only part of the game was taken up again.', error);
  }
  page.emit('rights.changed', { sides: hasBot ? [SIDES[HUMAN]] : SIDES, mayRestart: true });
  sendState();
  sendHistory();
  moveBot();
}
