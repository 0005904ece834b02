// The same number of systems is added to ten small worlds, or to one large one.
export const SYSTEMS = 1000;

export function systemsCase(kind, ordered) {
  return {
    title: `Adding and removing one system ${kind}, as the world grows`,
    unit: 'system',
    operations: SYSTEMS,
    batches: 10,
    workload: 'systems',
    variants: {
      'systems-100': { perWorld: 100, ordered },
      'systems-1000': { perWorld: 1000, ordered },
    },
    rows: [{ side: 'systems-1000', title: `Adding and removing one of 1,000 systems ${kind}` }],
    peers: ['systems-100'],
    target: { timesItsTime: 1.5 },
  };
}
