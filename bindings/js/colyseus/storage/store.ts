/** Keeps the latest save of each game. A call that fails must reject. */
export interface Store {
  /** Resolves to a game's latest save, or to undefined if there is no such game. */
  read(game: string): Promise<
    | {
        /** The version that it was written with. */
        version: number;
        /** The save, which holds every secret and key. */
        bytes: Uint8Array;
      }
    | undefined
  >;
  /**
   * Replaces the save, all or nothing, but only if the one there has `version - 1`; a game with
   * none counts as 0. Resolves to whether it did, once the bytes would outlast the process.
   */
  write(game: string, version: number, bytes: Uint8Array): Promise<boolean>;
  /**
   * Removes a game's save. Hosts never call this: it is for a server that clears out its finished
   * games.
   */
  delete(game: string): Promise<void>;
}
