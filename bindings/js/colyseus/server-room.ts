// What a host uses of Colyseus's server. All of it is public in 0.16 and in 0.18, but for one name.

/** What is used of Colyseus's Client. */
export interface ServerClient {
  send(type: string, message?: unknown): void;
  sendBytes(type: string, bytes: Uint8Array): void;
  leave(code?: number): void;
  readonly ref?: { once(event: 'close', callback: () => void): unknown };
}

/** What is used of Colyseus's Room. */
export interface ServerRoom<Client extends ServerClient = ServerClient> {
  onMessage(type: string, callback: (client: Client, message: unknown) => void): unknown;
  setSimulationInterval(callback?: (milliseconds: number) => void, delay?: number): void;
  disconnect(code?: number): Promise<unknown>;
  readonly clients: Iterable<Client>;
  readonly roomId?: string;
  onDispose?(): unknown;
}

/** Hears a type of message, whether or not it is in bytes. From 0.17, those have their own method. */
export function onAnyMessage<Client extends ServerClient>(
  room: ServerRoom<Client> & { onMessageBytes?: ServerRoom<Client>['onMessage'] },
  type: string,
  callback: (client: Client, message: unknown) => void,
): void {
  room.onMessage(type, callback);
  room.onMessageBytes?.(type, callback);
}

/**
 * Hears the types of message that have no handler. 0.16 has one handler to a type, so there `'*'` is
 * left for the room, and this replaces Colyseus's own last resort.
 */
export function onUnhandledMessage<Client extends ServerClient>(
  room: ServerRoom<Client>,
  callback: (client: Client, type: unknown, message?: unknown) => void,
): void {
  room.onMessage('onMessageBytes' in room ? '*' : '__no_message_handler', callback);
}

/** Puts `wrapper` in the place of the room's `onDispose`, which it must call. */
export function wrapDispose(
  room: Pick<ServerRoom, 'onDispose'>,
  wrapper: (dispose: () => unknown) => unknown,
): void {
  const dispose = room.onDispose?.bind(room) ?? (() => {});
  room.onDispose = () => wrapper(dispose);
}
