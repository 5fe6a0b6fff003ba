/** A JSON number whose digits a JavaScript number would change, such as 1.50 or 9007199254740995. */
class Digits {
  #text;

  constructor(text) {
    this.#text = text;
  }

  toString() {
    return this.#text;
  }

  valueOf() {
    return Number(this.#text);
  }

  toJSON() {
    return JSON.rawJSON(this.#text);
  }
}

export const keepsDigits = 'rawJSON' in JSON;

export function parseJson(text) {
  return JSON.parse(text, (key, value, context) =>
    typeof value === 'number' && String(value) !== context.source ? new Digits(context.source) : value,
  );
}

export const isNumber = (value) => typeof value === 'number' || value instanceof Digits;
