// 10,000 units cross a field that wraps. Two that touch hurt each other, and one that dies comes
// back. module.c has the same rules in C.
export const ENTITIES = 10_000;
export const FULL_HP = 40;

// A power of two, so that C's floats and JS's doubles reach exactly the same positions.
export const STEP = 1 / 64;

export function start(i) {
  const bits = Math.imul(i + 1, 0x9e3779b1);
  const more = Math.imul(bits ^ (bits >>> 15), 0x85ebca77);
  return {
    Position: { x: more >>> 22, y: (more >>> 12) & 1023 },
    Velocity: { x: (bits >>> 25) - 64, y: ((bits >>> 18) & 127) - 64 },
    Health: { hp: FULL_HP },
  };
}
