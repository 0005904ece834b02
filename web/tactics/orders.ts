// What the player is about to do: the unit chosen, and the cell pointed at. None of it is state.
import type { Entity } from 'tickwire';
import { SIDES } from './sides.js';
import { unitAt } from './units.js';
import type { Attack, Cell, Rights, Side, Tactics, View } from './world.js';

export class Orders {
  unit: Entity | undefined;
  cursor: Cell | undefined;
  /** Whether the next attack is to be an ability. */
  casting = false;
  rights: Rights = { sides: [], mayRestart: false };
  private readonly world: Tactics;

  constructor(
    private readonly view: View,
    private readonly changed: () => void,
  ) {
    this.world = view.world;
  }

  /** The side that must offer a unit as tribute, while the game waits for that. */
  get chooser(): Side | undefined {
    const { waiting } = this.view;
    return waiting && SIDES[waiting.player];
  }

  /** Whether someone at this screen may give orders, play a card and end the turn. */
  get mayAct(): boolean {
    const { turn, winner } = this.world.resource('Battle');
    return !winner && !this.chooser && this.rights.sides.includes(turn);
  }

  mayOffer(unit: Entity): boolean {
    const { side } = this.world.get(unit, 'Unit')!;
    return side === this.chooser && this.rights.sides.includes(side);
  }

  /** The unit under the cursor. */
  get pointed(): Entity | undefined {
    return this.cursor && unitAt(this.world, this.cursor);
  }

  /** The attack that `confirm` would ask for. Whether it is legal is for the rules to say. */
  get attack(): Attack | undefined {
    const { unit: entityId, pointed: targetId } = this;
    if (!entityId || !targetId || this.hasTurn(targetId)) return undefined;
    return [this.casting ? 'unit.cast' : 'unit.attack', { entityId, targetId }];
  }

  /** Why the chosen unit cannot cast Drain, if it cannot. */
  get whyNoCast(): string | undefined {
    if (!this.unit) return 'Choose a mage first.';
    const drain = this.world.get(this.unit, 'Drain');
    if (!drain) return 'Only a mage can drain.';
    if (this.world.get(this.unit, 'Unit')!.attacked) return 'This unit has already attacked.';
    return drain.charges > 0 ? undefined : 'Drain has no charges left.';
  }

  point(cursor: Cell | undefined): void {
    this.cursor = cursor;
    this.changed();
  }

  choose(unit: Entity | undefined): void {
    this.unit = unit;
    this.casting = false;
    this.changed();
  }

  toggleCasting(): void {
    const reason = this.whyNoCast;
    if (reason) this.world.emit('request.refused', reason);
    this.casting = !reason && !this.casting;
    this.changed();
  }

  /** Acts on the cell under the cursor. */
  confirm(): void {
    const { world, unit, cursor, pointed, attack } = this;
    if (pointed && this.mayOffer(pointed)) world.emit('unit.offer', { entityId: pointed });
    else if (attack) world.emit(...attack);
    else if (pointed && this.hasTurn(pointed)) this.choose(pointed === unit ? undefined : pointed);
    else if (unit && cursor) world.emit('unit.move', { entityId: unit, to: cursor });
  }

  /** Lets go of a unit whose turn is over, and of one that has attacked once that has been shown. */
  review({ settled }: { settled: boolean }): void {
    const { unit } = this;
    if (unit && this.hasTurn(unit) && !(settled && this.world.get(unit, 'Unit')!.attacked))
      this.changed();
    else this.choose(undefined);
  }

  private hasTurn(unit: Entity): boolean {
    return this.mayAct && this.world.get(unit, 'Unit')?.side === this.world.resource('Battle').turn;
  }
}
