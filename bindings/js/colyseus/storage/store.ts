/** Keeps the latest save of each game. A call that fails must reject. */
export interface Store {
  /** Gives nothing if there is no such game. */
  read(game: string): Promise<{ version: number; bytes: Uint8Array } | undefined>;
  /**
   * Replaces the save, all or nothing, but only if the one there has `version - 1`; a game with
   * none counts as 0. Resolves to whether it did, once the bytes would outlast the process.
   */
  write(game: string, version: number, bytes: Uint8Array): Promise<boolean>;
  /** Hosts never call this. It is for a server that clears out its finished games. */
  delete(game: string): Promise<void>;
}
