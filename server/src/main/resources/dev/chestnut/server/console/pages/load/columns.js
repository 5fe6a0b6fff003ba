import { html, live, nothing } from '../../core/html.js';
import { value } from '../../parts/cells.js';
import { checkbox, select } from '../../parts/controls.js';
import { INDEXES, TYPES } from '../../parts/field-options.js';

const sameFields = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** The fields of the planned schema, with what the person has chosen since it was planned. */
export function columnsTable({ schema, preview }, choices, onChange, { locked }) {
  const key = choices.key ?? schema.key;
  // The key's own index comes and goes with the key.
  const indexes =
    choices.indexes ?? schema.indexes.filter((index) => index.fuzzy || !sameFields(index.fields, schema.key));
  const line = ({ name, label, type }) => {
    const own = indexes.find((index) => sameFields(index.fields, [name]));
    const setIndex = (kind) => {
      const added = kind === 'none' ? [] : [{ fields: [name], fuzzy: kind === 'fuzzy' }];
      onChange({ indexes: [...indexes.filter((index) => index !== own), ...added] });
    };
    const setKey = ({ target }) =>
      onChange({ key: target.checked ? [...key, name] : key.filter((part) => part !== name) });
    const setType = (chosen) => onChange({ types: new Map(choices.types).set(name, chosen) });
    return html`<tr>
      <th scope="row">${name}${label && label !== name ? html`<small>${label}</small>` : nothing}</th>
      <td>${select(`Type of ${name}`, TYPES, choices.types.get(name) ?? type, setType, { disabled: locked })}</td>
      <td>
        <input
          type="checkbox"
          aria-label="${name} is part of the key"
          ?disabled=${locked}
          .checked=${live(key.includes(name))}
          @change=${setKey}
        />
      </td>
      <td>
        ${select(`Index on ${name}`, INDEXES, own ? (own.fuzzy ? 'fuzzy' : 'exact') : 'none', setIndex, { disabled: locked })}
      </td>
      <td class="muted"><bdi>${value(preview.map((row) => row[name]).find((each) => each != null))}</bdi></td>
    </tr>`;
  };
  return html`<div class="scroll">
    <table class="rows settings">
      <thead>
        <tr>
          <th>Field</th>
          <th>Type</th>
          <th>Key</th>
          <th>Index</th>
          <th>Example</th>
        </tr>
      </thead>
      <tbody>
        ${schema.fields.map(line)}
      </tbody>
    </table>
  </div>`;
}

/** For when no check has passed, so that only the file's own columns are known. */
export function keyPicker(columns, key = [], onChange) {
  const toggle = (name) => (on) => {
    const next = on ? [...key, name] : key.filter((part) => part !== name);
    onChange({ key: next.length > 0 ? next : undefined });
  };
  return html`<section class="card padded stack" aria-label="Key">
    <div>
      <h2>Key</h2>
      <p class="muted">The fields that identify a row. With none ticked, a table that exists keeps its own.</p>
    </div>
    <div class="row">${columns.map(({ name }) => checkbox(name, key.includes(name), toggle(name)))}</div>
  </section>`;
}
