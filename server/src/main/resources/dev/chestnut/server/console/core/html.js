// Templates bind every value as text or as a property, so no data is ever parsed as markup.
export { html, nothing, render, svg } from '../lib/lit-html/lit-html.js';
export { keyed } from '../lib/lit-html/directives/keyed.js';
export { live } from '../lib/lit-html/directives/live.js';
