// Passes each message from a client to the part of the host that deals with it.
import type { Member } from './audience.js';
import {
  HELLO,
  LEAVE_SEAT,
  PING,
  PREVIEW,
  REQUEST,
  RESEND,
  SYNC,
  WELCOME,
  type Welcome,
} from './protocol.js';
import type { Referee } from './referee.js';
import { readHello } from './seating.js';
import {
  onAnyMessage,
  onUnhandledMessage,
  type ServerClient,
  type ServerRoom,
} from './server-room.js';

export function routeMessages<Client extends ServerClient>(
  room: ServerRoom<Client>,
  referee: Referee<Client>,
  onOtherMessage?: (client: Client, type: string | number, message: unknown) => void,
): void {
  const { audience, desk, ledger, seating } = referee;
  type Handler = (member: Member<Client>, message: unknown) => void;
  const route = (type: string, handle: Handler) =>
    onAnyMessage(room, type, (client, message) => handle(audience.memberFor(client), message));
  const routeCounted = (type: string, handle: Handler) =>
    route(type, (member, message) => {
      if (audience.admit(member) !== 'gone') handle(member, message);
    });

  route(REQUEST, (member, message) => desk.request(member, message, false));
  route(RESEND, (member, message) => desk.request(member, message, true));
  route(PREVIEW, (member, message) => desk.preview(member, message));
  route(PING, (member) => audience.answerPing(member));
  routeCounted(SYNC, (member) => {
    // A client from before there were seats says no hello.
    if (member.session || seating.holders.length === 0) audience.synchronise(member);
    else audience.expel(member);
  });
  routeCounted(LEAVE_SEAT, ({ player }) => {
    if (player !== null) seating.assign(player, null);
  });
  routeCounted(HELLO, (member, message) => {
    const hello = readHello(message);
    if (!hello) return audience.expel(member);
    try {
      seating.enter(member, hello);
    } catch (error) {
      referee.core.report(error, {});
      audience.expel(member);
    }
    seating.update();
    if (member.status === 'gone') return;
    const [known, { forgotten }] = [ledger.knows(hello.session), ledger];
    member.client.send(WELCOME, { game: referee.game, known, forgotten } satisfies Welcome);
    audience.synchronise(member);
  });

  // With no such handler, Colyseus throws if the type has a long name, which ends the process.
  const other = (client: Client, type: unknown, message?: unknown) => {
    if (onOtherMessage) referee.contain(() => onOtherMessage(client, type as string, message));
    else audience.expel(audience.memberFor(client));
  };
  onUnhandledMessage(room, other);
}
