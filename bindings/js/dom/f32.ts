/** The fewest digits that give the same f32: 0.1, and not 0.10000000149011612. */
export function shortenF32(value: number): number {
  for (let digits = 1; digits < 10; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}
