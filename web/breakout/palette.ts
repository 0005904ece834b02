const ROWS = ['#ff5c8a', '#ff8a5c', '#ffc857', '#8be071', '#3ddbc4', '#4db5ff', '#a18bff'];

export const rowColour = (row: number): string => ROWS[row % ROWS.length];
export const ACCENT = '#5ee6ff';
export const BRIGHT = '#f4f8ff';
export const DARK = '#0a0e1c';
