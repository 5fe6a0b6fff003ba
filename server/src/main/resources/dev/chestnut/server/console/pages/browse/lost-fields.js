// The way on from a bookmark that names a field which has since been renamed or removed.
import { call, endpoint } from '../../core/api.js';
import { catalog } from '../../core/catalog.js';
import { html } from '../../core/html.js';
import { go, replace } from '../../core/route.js';
import { Task } from '../../core/task.js';
import { select } from '../../parts/controls.js';
import { empty, loading } from '../../parts/states.js';

const lookup = new Task();

/** A schema remembers only each field's last name. */
export function followRenames(listing) {
  const url = location.hash;
  lookup.ensure([catalog.version, url], async (options) => {
    const route = endpoint('schemas/{schema}/definition', { schema: listing.table.schema });
    const { fields } = await call('GET', route, undefined, options);
    const renames = fields
      .filter((field) => listing.lostFields.includes(field.renamed_from))
      .map((field) => [field.renamed_from, field.name]);
    if (renames.length === 0 || location.hash !== url) return;
    // The same bookmark may be opened again, and must be followed again.
    lookup.reset();
    replace(listing.withFields(new Map(renames)));
  });
}

export function lostFields(listing) {
  if (lookup.pending) return loading('Reading rows');
  const [lost] = listing.lostFields;
  const using = (field) => listing.withFields(new Map([[lost, field]]));
  const options = [[null, 'Use another field…'], ...listing.fields.map(({ name }) => name)];
  return empty(
    'filter',
    `There is no field “${lost}”`,
    html`<p>It may have been renamed or removed since this link was made.</p>
      <div class="row">
        ${select(`Field in place of ${lost}`, options, null, (field) => go(using(field)))}
        <a class="button" href=${using(null)}>Go on without it</a>
      </div>`,
  );
}
