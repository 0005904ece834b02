// One peer's side of the protocol. It turns packets into settled turns and guesses, and runs no rule.
import { answerTo, Dispute } from './dispute.js';
import type { Fields } from './fields.js';
import { findMismatch } from './fingerprints.js';
import { Following } from './following.js';
import type { History } from './history.js';
import { Download } from './history-transfer.js';
import { Pending } from './input-queue.js';
import { MAX_AHEAD, MAX_SPECTATORS } from './limits.js';
import { Link } from './link.js';
import type { Desync, Mismatch, Peer, Settings } from './options.js';
import { idOf, type Lineup, type Packet, type PacketFormat } from './packet.js';
import { MINORITY_WAIT, Playing } from './playing.js';
import type { Table } from './role.js';
import { bit, firstLineup, has, listOf, Roster } from './roster.js';
import type { Move, Request } from './turn.js';
import { Upstream } from './upstream.js';

/** The seconds between hellos to a player who has not been heard. */
const HELLO_INTERVAL = 0.25;
/** How many ticks a follower settles before it has run them. */
const MOST_UNRUN = 8192;
/** The seconds after which a match that has given a player no history is taken to be over. */
const ECHO_LIFE = 2;
const FAREWELLS = 3;

interface Parts {
  history: History;
  fields: Fields;
  format: PacketFormat;
  isRequest(request: Request): boolean;
  send(to: Peer, bytes: ReturnType<PacketFormat['write']>): void;
  onDesync(desync: Desync): void;
  onMismatch(mismatch: Mismatch): void;
}

export class Session implements Table {
  now = 0;
  role: Playing | Following;
  readonly history: History;
  readonly roster: Roster;
  readonly links = new Map<Peer, Link>();
  readonly pending = new Pending();
  /** Present while this peer takes its history from a player. */
  private upstream: Upstream | undefined;
  /** How long the last frame took. */
  private frame = 0;
  /** The players who are known to differ. */
  private mismatched = 0;

  constructor(
    readonly settings: Settings,
    readonly step: number,
    private readonly parts: Parts,
  ) {
    const { players, player } = settings;
    this.history = parts.history;
    this.roster = new Roster(players);
    for (let each = 0; each < players; each++) {
      if (each !== player) this.links.set(each, new Link(this.newDispute()));
    }
    this.role = player === undefined ? this.follow(false) : new Playing(this, player, this.pending);
  }

  /** To the farthest player, in seconds. */
  get roundTrip(): number {
    return Math.max(
      0,
      ...listOf(this.roster.active).map((each) => this.links.get(each)?.roundTrip ?? 0),
    );
  }

  /** For a follower, there are none once all have been gone for a time-out. */
  get activePlayers(): number[] {
    const { role, upstream, history, settings } = this;
    const isOver =
      role instanceof Following &&
      history.settled > 0 &&
      upstream!.desertedFor > settings.timeoutSeconds;
    return isOver ? [] : listOf(this.roster.active);
  }

  /** Whether this peer is far behind the players, or is a player who has yet to be let in. */
  isCatchingUp(skipsAhead: boolean): boolean {
    if (this.role instanceof Playing) return false;
    return skipsAhead || this.settings.player !== undefined || this.upstream!.isFarAhead;
  }

  receive(from: Peer, bytes: Uint8Array, present: number): void {
    const { format } = this.parts;
    const packet = from === this.settings.player ? undefined : format.read(bytes);
    const link = packet && this.linkTo(from);
    if (!link) return;
    if (Array.isArray(packet)) return this.hearHello(from, link, packet);
    if (!(packet.blocks?.blocks.flat() ?? []).every(this.parts.isRequest)) return;
    // It counts as heard in the next frame, which is when it can be answered.
    link.hear(packet, this.now + this.frame, present);
    if (!this.isPlayer(from)) return;
    if (packet.lineupId !== this.roster.id) this.consider(from, packet);
    if (packet.lineupId === this.roster.id) this.hear(from, link, packet);
  }

  /** Lets time pass, and acts on what has been heard. */
  pass(seconds: number): void {
    const { settings } = this;
    const now = (this.now += seconds);
    this.frame = seconds;
    for (const [peer, link] of this.links) {
      link.dispute.pass(now);
      const isGone =
        now - Math.max(link.lastAt, link.greetedAt) > Math.min(settings.timeoutSeconds, 5);
      if (!this.isPlayer(peer) && isGone && !link.isOwedHello) this.links.delete(peer);
    }
    const next = this.role instanceof Playing && this.role.review();
    if (next) this.moveOn(next);
    if (this.role instanceof Playing && !this.role.lacking) this.upstream = undefined;
    if (this.upstream) this.catchUp(this.upstream);
  }

  flush(present: number): void {
    for (const [peer, link] of [...this.links]) {
      const isStranger = !link.last && this.now - link.greetedAt >= HELLO_INTERVAL;
      if (link.isOwedHello || (isStranger && this.isPlayer(peer))) {
        Object.assign(link, { isOwedHello: false, greetedAt: this.now });
        this.parts.send(peer, this.parts.format.hello());
      }
      const sections = (link.last || this.isPlayer(peer)) && this.role.sectionsFor(peer, link);
      if (sections) this.send(peer, link, present, sections, false);
    }
  }

  /** Gives followers the last of the history, and tells the players that this one has gone. */
  leave(present: number): void {
    const { role } = this;
    for (const [peer, link] of [...this.links]) {
      link.dispute.conclude();
      for (let i = 0; i < FAREWELLS && link.last && role instanceof Playing; i++) {
        link.sentAt = -Infinity;
        this.send(peer, link, present, role.sectionsFor(peer, link)!, true);
        if (this.isPlayer(peer)) this.send(peer, link, present, [{}], false);
      }
    }
  }

  private catchUp(upstream: Upstream): void {
    const { role, history, roster, settings } = this;
    const { confirmed } = history;
    const { player, players, timeoutSeconds } = settings;
    upstream.review();
    const replaced = upstream.download.settle(
      role instanceof Playing ? role.lacking : confirmed + MOST_UNRUN,
    );
    if (replaced && replaced <= confirmed) this.parts.onDesync({ tick: replaced, overruled: true });
    if (role instanceof Playing || player === undefined) return;
    role.askIn(player, upstream);
    // With no history, it has only heard the last packets of an earlier match.
    if (upstream.desertedFor <= (history.settled ? MINORITY_WAIT * timeoutSeconds : ECHO_LIFE))
      return;
    roster.adopt(history.settled ? role.lineupAlone(player) : firstLineup(players));
    this.role = new Playing(this, player, this.pending);
    this.upstream = undefined;
  }

  isPlayer(peer: Peer): peer is number {
    return (
      Number.isInteger(peer) && (peer as number) >= 0 && (peer as number) < this.settings.players
    );
  }

  private linkTo(peer: Peer): Link | undefined {
    const { links, settings } = this;
    const hasRoom =
      settings.player !== undefined && links.size < settings.players - 1 + MAX_SPECTATORS;
    if (!links.has(peer) && hasRoom) links.set(peer, new Link(this.newDispute()));
    return links.get(peer);
  }

  private newDispute(): Dispute {
    return new Dispute(this.history, this.parts.fields, this.parts.onDesync);
  }

  private hearHello(from: Peer, link: Link, fingerprints: number[]): void {
    const mismatch = findMismatch(from as number, this.parts.format.fingerprints, fingerprints);
    if (!mismatch) return;
    link.isOwedHello = this.now - link.greetedAt >= HELLO_INTERVAL;
    if (!this.isPlayer(from) || has(this.mismatched, from)) return;
    this.mismatched |= bit(from);
    this.parts.onMismatch(mismatch);
  }

  /** Takes a packet of a player who has the same lineup. */
  private hear(player: number, link: Link, packet: Packet): void {
    if (this.role instanceof Playing && this.role.hasPlayedBefore(packet))
      this.role = this.follow(false);
    const { role, now } = this;
    const download = this.upstream?.download;
    if (role instanceof Playing) role.hear(player, link, packet);
    if (packet.chunk) download?.add(packet.chunk);
    if (download?.isDoubtful) return;
    if (packet.check) link.dispute.compare(packet.check, now);
    if (packet.answer) link.dispute.hear(packet.answer, now);
  }

  /** Takes a packet of a player who has another lineup. */
  private consider(player: number, { lineup, lineupId, have, confirmed }: Packet): void {
    const { role, roster, settings } = this;
    if (!lineup || !have || idOf(lineup) !== lineupId || !has(lineup.active, player)) return;
    if (lineup.parent === roster.id) {
      // Having proposed to drop that player, this one may have helped to decide otherwise.
      const isShunned = has(roster.active & ~roster.staying, player);
      if (!isShunned || !has(lineup.active, settings.player!)) this.moveOn(lineup);
    } else if (
      role instanceof Playing
        ? roster.yieldsTo(settings.player!, player, lineup)
        : confirmed > 0 && this.upstream!.sources.length === 0
    ) {
      roster.adopt(lineup);
      this.role = this.follow(true);
    }
  }

  /** Takes the lineup that comes after the present one. */
  private moveOn(lineup: Lineup): void {
    const { role, roster, history, links, settings } = this;
    const me = settings.player ?? -1;
    const isNear = lineup.tick > history.settled && lineup.tick <= history.settled + MAX_AHEAD;
    const isIn = me >= 0 && has(lineup.active, me) && isNear;
    if (!roster.leadsTo(lineup)) return;
    roster.adopt(lineup);
    this.endDisputes(lineup.cuts.flatMap(([player]) => links.get(player) ?? []));
    if (role instanceof Following) {
      if (isIn && has(lineup.joined, me) && role.askedIn === lineup.parent)
        this.role = new Playing(this, me, this.pending);
    } else if (isIn) role.change(lineup);
    else this.role = this.follow(false);
  }

  private follow(doubtful: boolean): Following {
    const { settings, parts } = this;
    this.roster.withdraw();
    const isSound = (move: Move) =>
      move.player < settings.players && ('notice' in move || parts.isRequest(move.request));
    this.upstream = new Upstream(this, new Download(this.history, isSound, doubtful));
    if (doubtful) this.endDisputes(this.links.values());
    return new Following(this);
  }

  private endDisputes(links: Iterable<Link>): void {
    for (const link of links) {
      link.dispute.conclude();
      link.dispute = this.newDispute();
    }
  }

  /** The first of the sections goes in every packet, with one of the others. */
  private send(
    peer: Peer,
    link: Link,
    tick: number,
    [own, ...cargo]: Partial<Packet>[],
    isLast: boolean,
  ): void {
    const { history, roster, upstream, now } = this;
    const { last } = link;
    const isInStep = last?.lineupId === roster.id;
    const confirmed = upstream?.download.isDoubtful ? 0 : history.confirmed;
    const checked = isInStep ? Math.min(confirmed, last.confirmed) : 0;
    const header: Packet = {
      ...own,
      ...link.timing(now),
      lineupId: roster.id,
      tick,
      confirmed,
      check: checked ? { tick: checked, value: history.checkAt(checked) } : undefined,
      lineup: own.have && last && !isInStep ? roster.lineup : undefined,
      need: peer === upstream?.source ? upstream.download.need : undefined,
      ask: link.dispute.ask,
    };
    if (
      own.have &&
      last?.need !== undefined &&
      (isInStep || last.lineupId === roster.lineup.parent)
    ) {
      cargo.push(
        ...link.feed.take(history, now, link.roundTrip, isLast).map((chunk) => ({ chunk })),
      );
    }
    if (isInStep && last.ask && now - link.lastAt < 1)
      cargo.push({ answer: answerTo(last.ask, history, this.parts.fields) });
    link.sentAt = now;
    for (const load of cargo.length > 0 ? cargo : [{}]) {
      this.parts.send(peer, this.parts.format.write({ ...header, ...load }));
    }
  }
}
