import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['**/build/', '**/dist/']),
  js.configs.recommended,
  { files: ['**/*.ts'], extends: [typescript.configs.recommended] },
  { rules: { eqeqeq: ['error', 'smart'], 'no-eval': 'error', 'no-new-func': 'error' } },
  { files: ['web/**', 'tests/**'], languageOptions: { globals: globals.browser } },
  {
    files: ['scripts/**', 'tests/**', 'bench/**', 'web/server.js'],
    languageOptions: { globals: globals.node },
  },
);
