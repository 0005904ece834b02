// A match's history, as an ordinary recording. docs/reference/formats.md gives every byte.
import { NO_PLAYER } from '../runtime/abi.js';
import { fail } from '../runtime/error.js';
import type { FileBytes } from '../runtime/state.js';
import { withBody } from '../sim/files/frame.js';
import { RECORDING_ENTRIES } from '../sim/files/shapes.generated.js';
import { ByteWriter } from './bytes.js';
import type { History } from './history.js';
import type { Rules } from './rules.js';
import { movesOf, type Request } from './turn.js';

const tagOf = (kind: (typeof RECORDING_ENTRIES)[number][0]) =>
  RECORDING_ENTRIES.findIndex(([each]) => each === kind);

/** It asks the world for nothing, and so works after a trap too. */
export function recordingOf(
  rules: Rules,
  step: number,
  start: Uint8Array,
  history: History,
): FileBytes {
  if (rules.unrecordable) {
    fail(
      'INVALID_SCHEMA',
      `A rule hears '${rules.unrecordable}', and a recording holds only declared events. Declare it as { player: 'u8' }.`,
    );
  }
  const [keyframe, emit, ticked] = [tagOf('keyframe'), tagOf('emit'), tagOf('tick')];
  const body = new ByteWriter().raw(new Uint8Array(Float64Array.of(step).buffer));
  const put = (request: Request, sender: number) =>
    body
      .number(emit)
      .number(request[0])
      .number(sender + 1)
      .raw(request.subarray(1));
  body.number(keyframe).block(start);
  for (let tick = 1; tick <= history.confirmed; tick++) {
    for (const move of movesOf(history.turnAt(tick))) {
      if ('request' in move) {
        put(move.request, move.player);
        continue;
      }
      const notice = rules.packedNotice(move.notice, move.player);
      if (notice) put(notice, NO_PLAYER);
    }
    body.number(ticked).raw(history.digestAt(tick));
  }
  return withBody(rules.table, body.view());
}
