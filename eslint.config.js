import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** Which top-level folders each one may import. docs/architecture.md gives the reasons. */
const MAY_IMPORT = {
  app: [],
  'robot-link': ['app'],
  simulator: ['app', 'robot-link'],
  'planner-worker': ['app', 'robot-link', 'simulator'],
  models: ['app', 'robot-link', 'simulator', 'planner-worker'],
  main: ['app', 'robot-link', 'simulator', 'planner-worker', 'models'],
  renderer: ['app'],
};
const FOLDERS = [...Object.keys(MAY_IMPORT), 'bench', 'e2e'];
const TESTS = ['**/*.test.{ts,tsx}', '**/testing/**', 'e2e/**'];

function importRules(folder, { isTest }) {
  const allowed = MAY_IMPORT[folder];
  const others = FOLDERS.filter((name) => name !== folder && !allowed.includes(name));
  const bans = [
    {
      regex: `^(#|(\\.\\.?\\x2f)+)(${others.join('|')})\\x2f`,
      message: `${folder}/ may import ${allowed.join(', ') || 'no other folder'}.`,
    },
  ];
  if (folder !== 'main') bans.push({ regex: '^electron$', message: 'Only main/ may use Electron.' });
  if (folder !== 'renderer') bans.push({ regex: '^(react|three)', message: 'Only renderer/ draws.' });
  if (!isTest && (folder === 'app' || folder === 'renderer')) {
    bans.push({ regex: '^node:', message: `${folder}/ runs in the sandboxed page, which has no Node.` });
  }
  return {
    'no-restricted-imports': ['error', { patterns: bans }],
    'no-restricted-syntax': [
      'error',
      ...bans.map(({ regex, message }) => ({
        selector: `ImportExpression[source.value=/${regex}/]`,
        message,
      })),
    ],
  };
}

export default defineConfig(
  { ignores: ['out', 'dist', 'runs', 'test-results'] },
  js.configs.recommended,
  {
    files: ['**/*.{ts,tsx}'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { project: './tsconfig.json' } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  { files: ['renderer/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  ...Object.keys(MAY_IMPORT).flatMap((folder) => [
    { files: [`${folder}/**`], rules: importRules(folder, { isTest: false }) },
    { files: TESTS.map((tests) => [`${folder}/**`, tests]), rules: importRules(folder, { isTest: true }) },
  ]),
  {
    files: TESTS,
    extends: [tseslint.configs.disableTypeChecked],
    rules: {
      '@typescript-eslint/explicit-function-return-type': 'off',
      '@typescript-eslint/no-non-null-assertion': 'off',
    },
  },
);
