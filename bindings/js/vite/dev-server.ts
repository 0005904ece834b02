// Connects the modules of one dev server to its watcher, its socket and its terminal.
import type { Problem, Report, ToClient, ToServer } from '../dev/messages.js';
import type { Client, Server } from './host.js';
import { type Build, LiveModule } from './live-module.js';
import type { PluginOptions } from './options.js';
import { describeProblem, reportedProblem } from './problems.js';
import { listedModules, ModulePlan } from './module-plan.js';

const send = <Name extends keyof ToClient>(to: Client, name: Name, message: ToClient[Name]) =>
  to.send(name, message);

export class DevServer {
  private readonly modules = new Map<string, LiveModule>();
  private readonly everyone: Client;

  constructor(
    private readonly vite: Server,
    private readonly options: PluginOptions,
  ) {
    listedModules(options, vite.config.root);
    const { hot } = vite.environments.client;
    this.everyone = hot;
    hot.on('tickwire:follow', (message, client) => this.catchUp(message, client));
    hot.on('tickwire:report', (message, client) => void this.receive(message, client));
    vite.watcher.on('all', (_event, file) => this.modules.forEach((each) => each.notice(file)));
  }

  moduleOf(file: string): LiveModule {
    const known = this.modules.get(file);
    if (known) return known;
    const plan = new ModulePlan(file, this.vite.config.root, this.options, true);
    const module = new LiveModule(plan, {
      outdated: () => this.invalidate(file),
      built: (build, pagesAreStuck) => this.announce(build, pagesAreStuck),
      failed: (problem) => this.complain(problem),
      reads: (files) => this.vite.watcher.add(files),
    });
    this.modules.set(file, module);
    return module;
  }

  private log(level: 'info' | 'warn' | 'error', text: string): void {
    this.vite.config.logger[level](text, { timestamp: true });
  }

  private invalidate(file: string): void {
    for (const { moduleGraph } of Object.values(this.vite.environments)) {
      const node = moduleGraph.getModuleById(file);
      if (!node) continue;
      moduleGraph.invalidateModule(node);
      // JS that Vite updates later then imports the file afresh, and so finds any new constant.
      node.lastHMRTimestamp = Date.now();
    }
  }

  private announce(build: Build, pagesAreStuck: boolean): void {
    const { file, version } = build.edition;
    if (build.warnings) this.log('warn', build.warnings);
    if (version > 1) this.log('info', `new rules from ${file}`);
    if (this.vite.config.server.hmr === false) return;
    if (pagesAreStuck) this.vite.environments.client.hot.send({ type: 'full-reload' });
    else if (version > 1) this.deliver(build, this.everyone);
  }

  private complain(problem: Problem): void {
    this.log('error', problem.details || problem.message);
    this.show(problem, this.everyone);
  }

  private deliver({ edition, text }: Build, to: Client): void {
    send(to, 'tickwire:built', { ...edition, text });
  }

  private show(problem: Problem, to: Client): void {
    const { hmr = true } = this.vite.config.server;
    if (hmr === true || (hmr && hmr.overlay !== false)) send(to, 'tickwire:problem', problem);
  }

  /** A save may have come between a page's request for the module and the opening of its socket. */
  private catchUp({ file, version }: ToServer['tickwire:follow'], client: Client): void {
    const { latest, problem } = this.modules.get(file) ?? {};
    if (latest && latest.edition.version > version) this.deliver(latest, client);
    if (problem) this.show(problem, this.everyone);
  }

  private async receive(report: Report, client: Client): Promise<void> {
    const module = report.module && this.modules.get(report.module.file);
    const problem = await reportedProblem(report, this.vite, module);
    // The build that is on its way may have mended it.
    if (module && module.latest?.edition.version !== report.module!.version) return;
    this.log('error', describeProblem(problem));
    // A Worker has its own socket, and nothing says which page it belongs to.
    this.show(problem, report.inWorker ? this.everyone : client);
  }
}
