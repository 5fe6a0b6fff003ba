// Edits of a schema's JSON that leave all else in it as it was written.
import { parseJson } from '../../core/json.js';

const FUZZY_LISTS = ['indexes', 'vector-indexes'];
const EXACT_LIST = 'query-indexes';
const LISTS = [...FUZZY_LISTS, EXACT_LIST];

const sameFields = (a, b) => a.length === b.length && a.every((name) => b.includes(name));
const entriesIn = (definition, list) => (Array.isArray(definition[list]) ? definition[list] : []);

/** An index is a field's name, a list of names, or names between commas. */
function fieldsOf(definition, entry) {
  if (Array.isArray(entry)) return entry;
  if (definition.fields.some(({ name }) => name === entry)) return [entry];
  return String(entry)
    .split(',')
    .map((name) => name.trim());
}

/** Undefined while the text is no schema that controls can show. */
export function readDefinition(text) {
  try {
    const definition = parseJson(text);
    return definition.fields.every(({ name }) => typeof name === 'string') ? definition : undefined;
  } catch {
    return undefined;
  }
}

/** The field of the stored definition that this one was, if any. */
export function storedField(stored, field) {
  const same = stored.fields.find((each) => each.name === field.name && each.renamed_from === field.renamed_from);
  return same ?? stored.fields.find(({ name }) => name === (field.renamed_from ?? field.name));
}

export function rename(definition, field, name, stored) {
  for (const list of LISTS.filter((each) => Array.isArray(definition[each]))) {
    definition[list] = definition[list].map((entry) => {
      const fields = fieldsOf(definition, entry).map((each) => (each === field.name ? name : each));
      return fields.length === 1 ? fields[0] : fields;
    });
  }
  const before = storedField(stored, field);
  field.renamed_from = before?.name === name ? before.renamed_from : before?.name;
  field.name = name;
}

/** One of "none", "exact" and "fuzzy". */
export function indexKind(definition, fields) {
  const isIn = (list) => entriesIn(definition, list).some((entry) => sameFields(fieldsOf(definition, entry), fields));
  const isMarked = definition.fields.some(({ name, indexed }) => indexed && sameFields([name], fields));
  return isMarked || FUZZY_LISTS.some(isIn) ? 'fuzzy' : isIn(EXACT_LIST) ? 'exact' : 'none';
}

export function setIndex(definition, fields, kind) {
  for (const list of LISTS) {
    const kept = entriesIn(definition, list).filter((entry) => !sameFields(fieldsOf(definition, entry), fields));
    definition[list] = kept.length > 0 ? kept : undefined;
  }
  const only = definition.fields.find(({ name }) => sameFields([name], fields));
  if (only) only.indexed = kind === 'fuzzy' || undefined;
  if (kind === 'exact') (definition[EXACT_LIST] ??= []).push(only?.name ?? fields);
  if (kind === 'fuzzy' && !only) (definition.indexes ??= []).push(fields);
}

/** The fields of each index that has several. */
export function compositeIndexes(definition) {
  const all = LISTS.flatMap((list) => entriesIn(definition, list)).map((entry) => fieldsOf(definition, entry));
  return all
    .filter((fields, place) => fields.length > 1 && all.findIndex((other) => sameFields(other, fields)) === place)
    .toSorted();
}
