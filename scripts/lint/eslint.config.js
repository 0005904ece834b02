import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['**/build/', '**/dist/', '**/*.d.c.ts']),
  js.configs.recommended,
  { files: ['**/*.jsx'], languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } } },
  {
    files: ['**/*.ts', '**/*.tsx'],
    extends: [typescript.configs.recommended],
    rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] },
  },
  { rules: { eqeqeq: ['error', 'smart'], 'no-eval': 'error', 'no-new-func': 'error' } },
  { files: ['web/**', 'tests/**', 'templates/**'], languageOptions: { globals: globals.browser } },
  {
    files: [
      'scripts/**',
      'site/**',
      'tests/**',
      'bench/**',
      'web/server.js',
      'web/rooms/**',
      'web/*/server/**',
    ],
    languageOptions: { globals: globals.node },
  },
);
