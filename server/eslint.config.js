import js from '@eslint/js';
import lit from 'eslint-plugin-lit';
import globals from 'globals';

const asMarkup = 'Data must stay text. Bind it in a template.';

export default [
  { ignores: ['target/', 'src/test/clients/'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'max-lines': ['error', 400],
      'no-eval': 'error',
      'no-implied-eval': 'error',
      'no-new-func': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  {
    ...lit.configs['flat/recommended'],
    files: ['src/main/**/*.js'],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ['src/main/**/*.js'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property, message: asMarkup })),
      ],
    },
  },
  // Tests also hold functions that run in the page.
  { files: ['src/test/**/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
