export const TYPES = ['string', 'integer', 'long', 'float', 'boolean', 'date', 'time', 'timestamp', 'uuid'];

export const INDEXES = [
  ['none', 'None'],
  ['exact', 'Exact: quick filters'],
  ['fuzzy', 'Fuzzy: search too'],
];
