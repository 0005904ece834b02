// netplayjs's own entry needs a DOM, and does not export its netcode.
export { RollbackNetcode } from 'netplayjs/src/netcode/rollback.ts';
export { NetplayInput, NetplayPlayer, NetplayState } from 'netplayjs/src/types.ts';
