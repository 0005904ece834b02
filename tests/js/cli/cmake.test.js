import assert from 'node:assert/strict';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { toolchains } from '../support/modules.js';
import { installedProject } from '../support/package.js';
import { cExample } from '../support/readme.js';

function createProject(targets, files) {
  return installedProject({
    ...files,
    'game.c': cExample.c,
    'CMakeLists.txt': `
      cmake_minimum_required(VERSION 3.21)
      project(game C)
      add_subdirectory(node_modules/tickwire tickwire)
      ${targets}`,
  });
}

const buildArgs = ['--build', 'build', '--parallel', String(availableParallelism())];

for (const toolchain of toolchains) {
  test(`${toolchain}: tickwire_add_module builds and checks a module`, () => {
    const project = createProject('tickwire_add_module(game game.c)', { 'main.js': cExample.js });
    const file = join(project.path, `node_modules/tickwire/cmake/${toolchain}.cmake`);
    project.run('cmake', ['-B', 'build', '--toolchain', file]);
    project.run('cmake', buildArgs);
    assert.equal(project.run('node', ['main.js']), cExample.output);

    project.write({
      'game.c': `#include <stdlib.h>
        #include <tickwire.h>
        TW_MODULE(world) { if (getenv("CHEAT")) abort(); }`,
    });
    const { status, stderr } = project.attempt('cmake', buildArgs);
    assert.notEqual(status, 0);
    assert.match(stderr, /getenv\(\) is not available/);
    assert.equal(project.run('node', ['main.js']), cExample.output);
  });
}

test('natively, the same module links into a program', () => {
  const project = createProject(
    `tickwire_add_module(game game.c)
     add_executable(play play.c)
     target_link_libraries(play PRIVATE game)`,
    {
      'play.c': `#include <stdio.h>
        #include <tickwire.h>
        TW_EVENT(BrickDestroyed, "brick.destroyed", (i32, points));
        TW_RESOURCE(Score, (i32, total));
        int main(void) {
          tw_world *world = tw_create_world(NULL);
          tw_module(world);
          tw_emit(world, BrickDestroyed, .points = 10);
          printf("%d", tw_resource(world, Score).total);
        }`,
    },
  );
  project.run('cmake', ['-B', 'build']);
  project.run('cmake', buildArgs);
  assert.equal(project.run('build/play', []), '10');
});
