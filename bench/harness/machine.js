import { cpus, loadavg } from 'node:os';

export const describeMachine = () => ({
  cpu: cpus()[0]?.model.trim() ?? 'unknown CPU',
  cores: cpus().length,
  platform: `${process.platform} ${process.arch}`,
  load: Number(loadavg()[0].toFixed(1)),
});
