import ts from 'typescript';

/** TypeScript's own declarations, which are most of what a check would parse. */
const libraries = new Map();

function createHost(options) {
  const host = ts.createCompilerHost(options);
  const getSourceFile = (path, ...rest) => {
    if (!path.includes('/node_modules/typescript/lib/')) return host.getSourceFile(path, ...rest);
    if (!libraries.has(path)) libraries.set(path, host.getSourceFile(path, ...rest));
    return libraries.get(path);
  };
  return { ...host, getSourceFile };
}

/** What strict TypeScript says of a file and of the declarations that it imports: '' if nothing. */
export function typeErrors(file, moreOptions) {
  const options = {
    strict: true,
    noEmit: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
    skipDefaultLibCheck: true,
    types: [],
    ...moreOptions,
  };
  const host = createHost(options);
  const program = ts.createProgram([file], options, host);
  return ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host);
}
