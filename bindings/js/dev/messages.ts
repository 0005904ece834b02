// What pages and Workers say to the plugin in vite/, over Vite's socket, and what it says to them.
import type { Declaration } from '../runtime/declaration.js';
import type { SourceLocation } from '../runtime/error.js';

/** A module as it was built on one occasion. */
export interface Edition {
  /** The C file that is imported. */
  file: string;
  /** Counts the module's builds. */
  version: number;
  declarations: Declaration[];
}

/** A call in a stack: in the user's C, or at a place in a script as Vite served it. */
export type Frame = { name: string; at: SourceLocation } | { name: string; address: string };

/** An error as the browser saw it. */
export interface Report {
  kind: 'callback' | 'trap' | 'reload';
  message: string;
  /** The innermost first. */
  frames: Frame[];
  /** The latest build that the sender has of the world's module. */
  module?: Pick<Edition, 'file' | 'version'>;
  /** The game that trapped, as a blob's URL, and what its world had besides the module's defaults. */
  recording?: { url: string; memory?: number; hasJs: boolean };
  /** The script that made the world was cut short, so new rules alone cannot mend the page. */
  atStart: boolean;
  inWorker: boolean;
}

/** An error as the overlay shows it. */
export interface Problem {
  kind: Report['kind'] | 'build';
  /** The C file whose next build may mend it. */
  file?: string;
  message: string;
  loc?: SourceLocation;
  frame?: string;
  /** The compiler's whole output, or the user's part of the stack. */
  details: string;
  recording?: { url: string; name: string; commands: string };
  atStart?: boolean;
}

export interface ToServer {
  /** Asks for whatever has happened to a module since that build. */
  'tickwire:follow': Pick<Edition, 'file' | 'version'>;
  'tickwire:report': Report;
}

export interface ToClient {
  'tickwire:built': Edition & { text: string };
  'tickwire:problem': Problem;
}
