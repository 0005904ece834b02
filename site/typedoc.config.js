import { publicEntries } from '../scripts/entry-points.js';

export default {
  name: 'JS reference',
  entryPoints: publicEntries.map(([, { types }]) =>
    types.replace('./dist', '../bindings/js').replace('.d.ts', '.ts'),
  ),
  tsconfig: 'tsconfig.json',
  skipErrorChecking: true,
  plugin: ['typedoc-plugin-markdown', 'typedoc-plugin-missing-exports', './typedoc-plugin.js'],
  internalModule: 'Not exported',
  excludeExternals: true,
  excludeInternal: true,
  excludeProtected: true,
  disableSources: true,
  readme: 'none',
  sort: ['alphabetical'],
  groupOrder: ['Functions', 'Classes', 'Interfaces', 'Constructors', 'Properties', '*'],
  navigation: { includeFolders: false, includeGroups: true },
  sortEntryPoints: false,

  validation: { notDocumented: true, invalidLink: true, notExported: false },
  treatWarningsAsErrors: true,
  logLevel: 'Warn',

  out: 'build/pages/js',
  navigationJson: 'build/js-navigation.json',
  entryFileName: 'index.md',
  hidePageHeader: true,
  pageTitleTemplates: { member: ({ rawName }) => rawName.split('<')[0] },
  useCodeBlocks: true,
  expandObjects: true,
  expandParameters: true,
  indexFormat: 'table',
  parametersFormat: 'table',
  typeDeclarationFormat: 'table',
};
