// Lists what programs may rely on. `npm run api` writes that to api/, and a test compares the two.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { publicEntries } from './entry-points.js';
import { root } from './processes.js';

const read = (path) => readFileSync(join(root, path), 'utf8');
const oneLine = (text) => text.replace(/\s+/g, ' ').trim();
const printer = ts.createPrinter({ removeComments: true });
const print = (node) =>
  oneLine(printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()));

const isHidden = (member) =>
  ts.getJSDocTags(member).some((tag) => tag.tagName.text === 'internal') ||
  ts.getCombinedModifierFlags(member) & ts.ModifierFlags.NonPublicAccessibilityModifier ||
  (member.name &&
    (ts.isPrivateIdentifier(member.name) || /^\[(?!Symbol)/.test(member.name.getText())));

const resolve = (checker, symbol) =>
  symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
const isOurs = (symbol) =>
  symbol.declarations?.every((node) => !node.getSourceFile().fileName.includes('/node_modules/'));

/** A class that is exported only as a type cannot be constructed. */
function describeExport(checker, exported) {
  const symbol = resolve(checker, exported);
  if (!(symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface))) {
    return symbol.declarations.map((node) => print(node).replace(/^(export |declare )+/, ''));
  }
  const isValue =
    symbol.flags & ts.SymbolFlags.Class &&
    !exported.declarations.some(ts.isTypeOnlyExportDeclaration);
  const members = checker
    .getDeclaredTypeOfSymbol(symbol)
    .getProperties()
    .flatMap((each) => each.declarations);
  const own = members.filter(
    (member) => !member.getSourceFile().fileName.includes('/typescript/lib/'),
  );
  const constructors = isValue
    ? symbol.declarations[0].members.filter(ts.isConstructorDeclaration)
    : [];
  const parameters = symbol.declarations[0].typeParameters?.map(print).join(', ');
  return [
    `${isValue ? 'class' : 'interface'} ${exported.name}${parameters ? `<${parameters}>` : ''}`,
    ...[...constructors, ...own]
      .filter((member) => !isHidden(member))
      .map((member) => `  ${print(member)}`),
  ];
}

/** The interfaces that these symbols' public declarations lead to, such as those of options. */
function interfacesReachedFrom(checker, symbols) {
  const reached = new Set(symbols);
  const visit = (node) => {
    // A constructor that users may call takes only exported types.
    if (ts.isConstructorDeclaration(node)) return;
    if ((ts.isClassElement(node) || ts.isTypeElement(node)) && isHidden(node)) return;
    const named = ts.isTypeReferenceNode(node) && checker.getSymbolAtLocation(node.typeName);
    if (named && isOurs(resolve(checker, named))) reached.add(resolve(checker, named));
    ts.forEachChild(node, visit);
  };
  for (const symbol of reached) symbol.declarations.forEach(visit);
  return [...reached].filter(
    (symbol) => symbol.flags & ts.SymbolFlags.Interface && !symbols.includes(symbol),
  );
}

function listJs() {
  const files = publicEntries.map(([, { types }]) => join(root, types));
  const program = ts.createProgram(files, { module: ts.ModuleKind.NodeNext, types: [] });
  const checker = program.getTypeChecker();
  const exports = files.map((file) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))),
  );
  const section = (title, symbols) => [
    `# ${title}`,
    ...symbols
      .toSorted((a, b) => (a.name < b.name ? -1 : 1))
      .flatMap((each) => describeExport(checker, each)),
    '',
  ];
  const symbols = exports.flat().map((each) => resolve(checker, each));
  return [
    ...publicEntries.flatMap(([path], i) => section(`tickwire${path.slice(1)}`, exports[i])),
    ...section(
      'Not exported: the members are API, and the names are not',
      interfacesReachedFrom(checker, symbols),
    ),
  ];
}

/** Splits C at each semicolon, or end of a function, that is outside all braces. */
function declarationsIn(code) {
  const found = [''];
  let depth = 0;
  for (const character of code) {
    found[found.length - 1] += character;
    depth += (character === '{') - (character === '}');
    const endsFunction = character === '}' && /^\s*static inline/.test(found.at(-1));
    if (depth === 0 && (character === ';' || endsFunction)) found.push('');
  }
  return found.map((text) => oneLine(text.replace(/^\s*static inline ([^{]*) \{.*/s, '$1;')));
}

/** Names that end in an underscore are not API, and three headers have nothing else. */
function listC() {
  const headers = readdirSync(join(root, 'src/include/tickwire')).sort();
  return headers
    .filter((name) => !['descriptor.h', 'diagnostics.h', 'preprocessor.h'].includes(name))
    .flatMap((name) => {
      const code = read(`src/include/tickwire/${name}`)
        .replaceAll('\\\n', '')
        .replace(/\/\/.*/g, '');
      const macros = [
        ...code.matchAll(/^#define (?!TICKWIRE_|TW_(?:BEGIN|END)_DECLS)(\w+(?:\([^)]*\))?)/gm),
      ].map(([, macro]) => `#define ${macro}`);
      const errors = [...code.matchAll(/ X\((\w+),/g)].map(([, error]) => `TW_ERROR_${error}`);
      const declarations = declarationsIn(code.replace(/^#.*|TW_(BEGIN|END)_DECLS/gm, '')).map(
        (text) => text.replace(/(struct \{[^}]*\}|\w+) \w+_; /g, ''),
      );
      const lines = [...macros, ...errors, ...declarations].filter(
        (line) => line && !/^[^({]*\w_(\(|;?$)/.test(line),
      );
      return [`# ${name}`, ...new Set(lines), ''];
    });
}

function listTools() {
  const help = execFileSync(process.execPath, [join(root, 'dist/cli/main.js'), '--help'], {
    encoding: 'utf8',
  });
  const sources = (folder, extension) =>
    readdirSync(join(root, folder))
      .filter((name) => name.endsWith(extension))
      .map((name) => read(`${folder}/${name}`))
      .join('\n');
  const all = (text, pattern) => [...new Set(text.match(pattern))].sort();
  const headers = sources('src/include/tickwire', '.h');
  const generator = read('bindings/js/cli/generate.ts');
  const cmake = read('CMakeLists.txt') + sources('cmake', '.cmake');
  return [
    ...[
      '# Commands and flags',
      ...all(help, /tickwire (?:build|init|inspect|verify)\b|--[a-z-]+/g),
      '',
    ],
    ...[
      '# Macros that a build may define',
      ...all(headers, /TW_(?:STEP_LIMIT|EXACT_CALLS)\b/g),
      '',
    ],
    ...[
      '# A generated module, besides its constants',
      ...all(generator, /(?<=^export (?:declare \w+|type) )\w+/gm),
      '',
    ],
    ...['# CMake', ...all(cmake, /tickwire::\w+|(?<=^# )tickwire_\w+\(.*\)/gm), ''],
    ...[
      '# HTML',
      ...all(
        sources('bindings/js/dom', '.ts') + sources('bindings/js/debug', '.ts'),
        /\bdata-[a-z-]+|tickwire-inspector/g,
      ),
      '',
    ],
  ];
}

/** The text of each file of api/, from the headers and from dist/ as last built. */
export function listPublicApi() {
  return {
    'js.txt': listJs().join('\n'),
    'c.txt': listC().join('\n'),
    'tools.txt': listTools().join('\n'),
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  mkdirSync(join(root, 'api'), { recursive: true });
  for (const [name, text] of Object.entries(listPublicApi()))
    writeFileSync(join(root, 'api', name), text);
}
