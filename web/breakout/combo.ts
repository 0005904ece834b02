// A system in JS, with events of its own. The C knows nothing of it.
import { defineSchema, System } from 'tickwire';
import { BrickEvents, PaddleEvents, RoundEvents, type Schema } from './breakout.c';

export const comboSchema = defineSchema({
  events: {
    'combo.changed': { count: 'i32' },
    'combo.extended': { count: 'i32', x: 'f32', y: 'f32' },
  },
});
export const { ComboEvents } = comboSchema.constants;

/** Counts the bricks broken since a ball last touched the paddle. */
export class Combo extends System<Schema & typeof comboSchema> {
  constructor() {
    super({ name: 'combo' });
  }

  override onInitialize(): void {
    const bus = this.eventBus;
    const reset = () => bus.emitChanged(ComboEvents.CHANGED, { count: 0 });

    this.listen(BrickEvents.DESTROYED, ({ x, y }) => {
      const count = (bus.latest(ComboEvents.CHANGED)?.count ?? 0) + 1;
      bus.emitChanged(ComboEvents.CHANGED, { count });
      if (count > 1) bus.emit(ComboEvents.EXTENDED, { count, x, y });
    });
    this.listen(PaddleEvents.STRUCK, reset);
    this.listen(RoundEvents.PREPARED, reset);
    reset();
  }
}
