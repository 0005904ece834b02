import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** A user's folder outside the checkout, which lasts as long as the test process. */
export class Project {
  path = mkdtempSync(join(tmpdir(), 'tickwire test '));

  constructor(files = {}) {
    process.on('exit', () => rmSync(this.path, { recursive: true }));
    this.write(files);
  }

  write(files) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.path, name)), { recursive: true });
      writeFileSync(join(this.path, name), content);
    }
  }

  read(name) {
    return readFileSync(join(this.path, name), 'utf8');
  }

  /** Runs a program here. Returns its `status`, `stdout` and `stderr`. */
  attempt(command, args, env) {
    const options = { cwd: this.path, encoding: 'utf8', env: { ...process.env, ...env } };
    const result = spawnSync(command, args, options);
    assert.ifError(result.error);
    return result;
  }

  /** Runs a program that must succeed. Returns its stdout. */
  run(command, args, env) {
    const { status, stdout, stderr } = this.attempt(command, args, env);
    assert.equal(status, 0, `${command} ${args.join(' ')}\n${stdout}${stderr}`);
    return stdout;
  }

  /** Installs the package from a tarball or a git URL. */
  install(spec, env) {
    this.write({ 'package.json': '{ "type": "module" }' });
    this.run('npm', ['install', '--prefer-offline', '--no-audit', spec], env);
  }
}
