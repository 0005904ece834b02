// Draws the swarm as one PixiJS mesh of points. Each column is copied whole into a vertex buffer, so
// no JS runs for any one mote.
import {
  Buffer,
  BufferUsage,
  Geometry,
  isWebGLSupported,
  Mesh,
  Shader,
  WebGLRenderer,
} from 'pixi.js';
import { fragment, vertex } from './shaders.js';
import { world } from './world.js';

const column = () =>
  new Buffer({ data: new Float32Array(1), usage: BufferUsage.VERTEX | BufferUsage.COPY_DST });

/** Returns what draws a frame, or undefined if the browser has no WebGL. */
export async function createRenderer(canvas: HTMLCanvasElement) {
  if (!isWebGLSupported()) return undefined;
  const renderer = new WebGLRenderer();
  const resolution = Math.min(devicePixelRatio, 2);
  await renderer.init({ canvas, resolution, background: '#04050d', skipExtensionImports: true });

  const buffers = { x: column(), y: column(), vx: column(), vy: column(), seed: column() };
  const attributes = Object.fromEntries(
    Object.entries(buffers).map(([name, buffer]) => [name, { buffer, format: 'float32' as const }]),
  );
  const frame = {
    scale: { type: 'vec2<f32>', value: [1, 1] },
    pointSize: { type: 'f32', value: 1 },
    ahead: { type: 'f32', value: 0 },
  };
  const shader = Shader.from({ gl: { vertex, fragment }, resources: { frame } });
  const geometry = new Geometry({ attributes, topology: 'point-list' });
  const mesh = new Mesh({ geometry, shader, blendMode: 'add' });
  const motes = world.query({ required: ['Position', 'Velocity', 'Seed'] });

  function copyColumns() {
    for (const buffer of Object.values(buffers)) {
      if (buffer.data.length !== motes.size) buffer.data = new Float32Array(motes.size);
    }
    let row = 0;
    motes.chunks(
      ({ count, Position, Velocity, Seed }) => {
        buffers.x.data.set(Position.x, row);
        buffers.y.data.set(Position.y, row);
        buffers.vx.data.set(Velocity.x, row);
        buffers.vy.data.set(Velocity.y, row);
        buffers.seed.data.set(Seed.a, row);
        row += count;
      },
      { readOnly: true },
    );
    for (const buffer of Object.values(buffers)) buffer.update();
  }

  return (alpha: number) => {
    const { clientWidth: width, clientHeight: height } = canvas;
    const side = Math.min(width, height);
    if (width !== renderer.width || height !== renderer.height) renderer.resize(width, height);
    copyColumns();
    Object.assign(shader.resources.frame.uniforms, {
      scale: [side / width, -side / height],
      pointSize: (side * resolution) / 70,
      ahead: alpha / 60,
    });
    renderer.render(mesh);
  };
}
