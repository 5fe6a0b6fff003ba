const whole = new Intl.NumberFormat('en');

export const number = (value) => whole.format(value);

export const count = (value, one, many = `${one}s`) => `${number(value)} ${value === 1 ? one : many}`;

/** Rounded down, so that only the exact text shows 1.00. */
export function score(value, digits = 2) {
  // Flooring the product would show 0.29 as 0.28, since 0.29 * 100 falls just short of 29.
  const nearest = Math.round(value * 10 ** digits);
  return ((nearest / 10 ** digits > value ? nearest - 1 : nearest) / 10 ** digits).toFixed(digits);
}

export const duration = (ms) => (ms < 1000 ? `${Math.max(1, Math.round(ms))} ms` : `${(ms / 1000).toFixed(1)} s`);

export function size(bytes) {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return power === 0 ? count(bytes, 'byte') : `${(bytes / 1000 ** power).toFixed(1)} ${'kMG'[power - 1]}B`;
}

export const isNumeric = (type) => ['integer', 'long', 'float'].includes(type);

export const shellWord = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
