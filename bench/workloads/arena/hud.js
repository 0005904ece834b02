// The HUD is text, with no DOM, so that it is the same work in Node and in a browser.
export const PLAYER_INDEX = 77;

export const hud = { health: '', deaths: '', hits: '' };
let deaths = 0;

export const showHealth = (hp) => (hud.health = `${hp} hp`);
export const showDeath = () => (hud.deaths = `${++deaths} deaths`);
export const showHits = (hits) => (hud.hits = `${hits} hits`);
