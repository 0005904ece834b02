// 10,000 units each attack another when their timers run out. An attack is blocked or does damage, a
// wound may kill, and a kill gives experience and perhaps a level. module.c has the rules in C.
export const UNITS = 10_000;
export const FRAMES = 20;
export const FULL_HP = 100;

export const start = (i) => ({
  Weapon: { wait: i % 2, power: 5 + (i % 11), target: ((i * 7919 + 1) % UNITS) + 1 },
  Health: { hp: FULL_HP, armour: i % 7 },
  Rank: { experience: 0 },
});

export default {
  title: 'A whole frame, rich in events: 5,000 attacks and what they lead to',
  unit: 'frame',
  operations: FRAMES,
  batches: 10,
  peers: ['bitecs-eventemitter3'],
  target: { timesAsFast: 3 },
};
