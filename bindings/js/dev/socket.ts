import type { ToClient, ToServer } from './messages.js';

type Heard = ToClient & Record<'vite:beforeUpdate' | 'vite:afterUpdate', unknown>;

interface Socket {
  on<Name extends keyof Heard>(name: Name, listener: (message: Heard[Name]) => void): void;
  send<Name extends keyof ToServer>(name: Name, message: ToServer[Name]): void;
}

/** Vite's dev server supplies this. A test runner that is built on Vite may not. */
export const socket = (import.meta as { hot?: Socket }).hot;

export const inWorker = !('document' in globalThis);
