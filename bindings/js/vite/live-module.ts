// One imported C file under the dev server, which is built again whenever one of its inputs is saved.
import { setTimeout as sleep } from 'node:timers/promises';
import { textOf } from '../runtime/byte-text.js';
import type { Edition, Problem } from '../dev/messages.js';
import { describe } from '../runtime/describe.js';
import { DEFAULT_SETTINGS } from '../runtime/create-world.js';
import { openCore, setUpModule } from '../runtime/load.js';
import { buildProblem, failureOf } from './problems.js';
import type { ModulePlan } from './module-plan.js';

/** A save may take several steps, and Vite's watcher ignores a file for 50 ms after it reports it. */
const SETTLING_TIME = 60;

export interface Build {
  edition: Edition;
  js: string;
  text: string;
  warnings: string;
}

export interface Listener {
  outdated(): void;
  /** If no build has succeeded before, `pagesAreStuck` says whether one failed. */
  built(build: Build, pagesAreStuck: boolean): void;
  /** Not called for the first build, whose failure Vite hears of from `code`. */
  failed(problem: Problem): void;
  reads(files: string[]): void;
}

function declarationsIn(wasm: Uint8Array<ArrayBuffer>): Edition['declarations'] {
  const core = openCore(new WebAssembly.Module(wasm), {}, { ...DEFAULT_SETTINGS, memory: 2 ** 30 });
  setUpModule(core);
  return describe(core).map(({ name, kind, base, fields }) => ({ name, kind, base, fields }));
}

export class LiveModule {
  /** The last build that succeeded. */
  latest: Build | undefined;
  /** Why the build after that one failed. */
  problem: Problem | undefined;
  inputs = new Set<string>();
  /** The files that were saved since the running build began, which may prove to be inputs. */
  private readonly saved = new Set<string>();
  private working: Promise<void> | undefined;

  constructor(
    readonly plan: ModulePlan,
    private readonly listener: Listener,
  ) {
    this.working = this.work();
  }

  /** While the C is broken, this is the last module that was not. */
  async code(isHot: boolean): Promise<string> {
    await this.working;
    if (!this.latest || (this.problem && !isHot)) throw failureOf(this.problem!);
    const { js, edition } = this.latest;
    if (!isHot) return js;
    return `${js}
import { follow } from 'tickwire/module';
follow(source, ${JSON.stringify(edition)}, ${this.plan.recordSeconds});
`;
  }

  notice(file: string): void {
    if (this.working) this.saved.add(file);
    if (!this.reads(file)) return;
    this.listener.outdated();
    this.working ??= sleep(SETTLING_TIME).then(() => this.work());
  }

  private reads(file: string): boolean {
    return this.inputs.has(file) || this.plan.takes(file);
  }

  private isOutdated(): boolean {
    return [...this.saved].some((file) => this.reads(file));
  }

  private async work(): Promise<void> {
    for (;;) {
      this.saved.clear();
      const publish = await this.build();
      if (!this.isOutdated()) publish();
      // Afterwards, so that the new rules need not wait for it.
      await this.findInputs();
      if (!this.isOutdated()) break;
      await sleep(SETTLING_TIME);
    }
    this.working = undefined;
  }

  /** Returns the step that makes the outcome known, since a later save may have overtaken it. */
  private async build(): Promise<() => void> {
    const { plan, listener, latest, problem: before } = this;
    const { file } = plan;
    try {
      const { wasm, js, warnings } = await plan.build();
      const version = (latest?.edition.version ?? 0) + 1;
      const edition = { file, version, declarations: declarationsIn(wasm) };
      return () => {
        this.problem = undefined;
        this.latest = { edition, js, warnings, text: textOf(wasm) };
        listener.built(this.latest, !latest && Boolean(before));
      };
    } catch (error) {
      return () => {
        this.problem = buildProblem(file, error);
        if (latest || before) listener.failed(this.problem);
      };
    }
  }

  private async findInputs(): Promise<void> {
    // This fails only for a cause that the build has reported, such as a missing compiler.
    const found = await this.plan.inputs().catch(() => [...this.inputs, ...this.plan.paths]);
    this.listener.reads(found.filter((file) => !this.inputs.has(file)));
    this.inputs = new Set(found);
  }
}
