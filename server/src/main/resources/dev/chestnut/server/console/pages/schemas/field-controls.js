import { html, keyed, nothing } from '../../core/html.js';
import { select } from '../../parts/controls.js';
import { INDEXES, TYPES } from '../../parts/field-options.js';
import { note } from '../../parts/states.js';
import { compositeIndexes, indexKind, readDefinition, rename, setIndex, storedField } from './definition.js';

/** Names, types and indexes of the schema in `text`. Each change gives `onChange` the new text. */
export function fieldControls(text, stored, onChange) {
  const definition = readDefinition(text);
  if (!definition) return html`<div>${note('The controls come back once the JSON can be read.')}</div>`;
  const apply = (edit) => {
    edit();
    onChange(JSON.stringify(definition, null, 2));
  };
  const key = definition.fields.filter((field) => field.primary_key).map(({ name }) => name);
  const indexPicker = (fields) => {
    // The key always has an exact index.
    const isKey = JSON.stringify(fields) === JSON.stringify(key);
    const kind = indexKind(definition, fields);
    const pick = (next) => apply(() => setIndex(definition, fields, isKey && next === 'exact' ? 'none' : next));
    const label = `Index on ${fields.join(' + ')}`;
    return select(label, isKey ? INDEXES.slice(1) : INDEXES, isKey && kind === 'none' ? 'exact' : kind, pick);
  };
  const line = (field) => {
    const former = storedField(stored, field)?.name ?? field.name;
    const isTaken = (name) => definition.fields.some((other) => other !== field && other.name === name);
    const checkName = ({ target }) =>
      target.setCustomValidity(isTaken(target.value.trim()) ? 'Another field has this name.' : '');
    const setName = ({ target }) =>
      target.reportValidity() && apply(() => rename(definition, field, target.value.trim(), stored));
    const type = String(field.type ?? 'string');
    return html`<tr>
      <td>
        <input aria-label="Name of ${former}" required .value=${field.name} @input=${checkName} @change=${setName} />
      </td>
      <td>
        ${select(`Type of ${field.name}`, [...new Set([...TYPES, type])], type, (next) => apply(() => (field.type = next)))}
      </td>
      <td>${indexPicker([field.name])}</td>
    </tr>`;
  };
  const composites = compositeIndexes(definition);
  const compositeLine = (fields) =>
    html`<tr>
      <td colspan="2">${fields.join(' + ')}</td>
      <td>${indexPicker(fields)}</td>
    </tr>`;
  const addComposite = ({ target }) => {
    const fields = [...target.closest('details').querySelectorAll(':checked')].map((box) => box.value);
    if (fields.length > 0 && indexKind(definition, fields) === 'none')
      apply(() => setIndex(definition, fields, 'exact'));
  };
  const tick = ({ name }) => html`<label class="check"><input type="checkbox" .value=${name} />${name}</label>`;
  return html`<div class="stack">
    <table class="field-controls">
      <thead>
        <tr>
          <th>Name</th>
          <th>Type</th>
          <th>Index</th>
        </tr>
      </thead>
      <tbody>
        ${definition.fields.map(line)} ${composites.map(compositeLine)}
      </tbody>
    </table>
    ${
      definition.fields.length > 1
        ? keyed(
            composites.length,
            html`<details>
              <summary>An index over several fields</summary>
              <div class="row">
                ${definition.fields.map(tick)}
                <button type="button" class="small" @click=${addComposite}>Add the index</button>
              </div>
            </details>`,
          )
        : nothing
    }
  </div>`;
}
