const cell = { x: 'i8', y: 'f64' };

// A description, a field's type, the value it starts at, and values it must keep exactly.
export const fieldTypes = [
  ['bool', 'bool', false, [true, false]],
  ['i8', 'i8', 0, [-128, 127]],
  ['i16', 'i16', 0, [-32768, 32767]],
  ['i32', 'i32', 0, [-(2 ** 31), 2 ** 31 - 1]],
  ['u8', 'u8', 0, [255, 0]],
  ['u16', 'u16', 0, [65535, 0]],
  ['u32', 'u32', 0, [2 ** 32 - 1, 0]],
  ['f32', 'f32', 0, [-1.5, 2 ** 100, -0, Infinity]],
  ['f64', 'f64', 0, [0.1, Number.MAX_VALUE, Number.MIN_VALUE, -Infinity]],
  ['entity', 'entity', 0, [2 ** 32 - 1, 0]],
  ['string', 'string', '', ['héllo 🎲', '', '\uFEFFa\0b', 'x'.repeat(100_000)]],
  ['enum', ['fire', 'ice'], 'fire', ['ice', 'fire']],
  ['fixed array', 'f32[3]', [0, 0, 0], [[1, -2, 0.5]]],
  ['fixed array of strings', 'string[2]', ['', ''], [['a', 'bc']]],
  ['list', 'i32[]', [], [[1, -2], [], Array.from({ length: 20_000 }, (_, i) => i)]],
  ['list of bools', 'bool[]', [], [[true, false, true]]],
  ['list of strings', 'string[]', [], [['a', '', '🎲'], []]],
  ['struct', cell, { x: 0, y: 0 }, [{ x: -1, y: 0.1 }]],
  ['nested struct', { at: cell }, { at: { x: 0, y: 0 } }, [{ at: { x: 1, y: 2 } }]],
  [
    'list of structs',
    [cell],
    [],
    [
      [
        { x: 1, y: 0.5 },
        { x: 2, y: 0.25 },
      ],
      [],
    ],
  ],
];
