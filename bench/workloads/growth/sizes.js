// One operation, in a base world and in worlds that each have more of one thing.
const base = { entities: 10_000, eventTypes: 50, subscriptions: 1000, logs: 5000 };

const grown = {
  'entities-x10': ['100,000 entities', { entities: base.entities * 10 }],
  'event-types-x10': ['500 more event types', { eventTypes: base.eventTypes * 10 }],
  'subscriptions-x10': ['10,000 entity subscriptions', { subscriptions: base.subscriptions * 10 }],
  'logs-x10': ['50,000 logs already played', { logs: base.logs * 10 }],
  'million-entities': ['1,000,000 entities', { entities: 1_000_000, memory: 256 * 2 ** 20 }],
};

export function growthCase(what, unit, operations) {
  const entries = Object.entries(grown);
  const variants = entries.map(([side, [, size]]) => [side, { ...base, ...size }]);
  return {
    title: `${what}, as the world grows`,
    unit,
    operations,
    batches: 10,
    variants: { 'base-world': base, ...Object.fromEntries(variants) },
    rows: entries.map(([side, [words]]) => ({ side, title: `${what}, with ${words}` })),
    peers: ['base-world'],
    target: { timesItsTime: 1.5 },
  };
}
