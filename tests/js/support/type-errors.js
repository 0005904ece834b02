import ts from 'typescript';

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
  const host = ts.createCompilerHost(options);
  const program = ts.createProgram([file], options, host);
  return ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host);
}
