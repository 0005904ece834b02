// What a host uses of Colyseus's server. All of it is public in 0.16 and in 0.18, but for one name.

/** What is used of Colyseus's Client, on the server's side. */
export interface ServerClient {
  /** Sends a message to this client. */
  send(type: string, message?: unknown): void;
  /** Sends a message of bytes to this client. */
  sendBytes(type: string, bytes: Uint8Array): void;
  /** Ends the connection, with a close code. */
  leave(code?: number): void;
  /** The client's socket. */
  readonly ref?: {
    /** Hears that it has closed. */
    once(event: 'close', callback: () => void): unknown;
  };
}

/** What is used of Colyseus's Room. */
export interface ServerRoom<Client extends ServerClient = ServerClient> {
  /** Hears a type of message from any client. */
  onMessage(type: string, callback: (client: Client, message: unknown) => void): unknown;
  /** Calls back every `delay` milliseconds. A room with `ticks` runs on it. */
  setSimulationInterval(callback?: (milliseconds: number) => void, delay?: number): void;
  /** Ends every connection, with a close code. */
  disconnect(code?: number): Promise<unknown>;
  /** Those who are connected. */
  readonly clients: Iterable<Client>;
  /** Colyseus's id of the room. */
  readonly roomId?: string;
  /** The room's own hook. The host wraps it, and still calls it. */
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
