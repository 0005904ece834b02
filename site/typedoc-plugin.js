// Fits TypeDoc's output to this API. typedoc.config.js loads it.
import { readFileSync } from 'node:fs';
import { Comment, Converter, DeclarationReflection, ReflectionKind } from 'typedoc';

const listed = new Set(
  readFileSync(new URL('../api/js.txt', import.meta.url), 'utf8').match(/\w+/g),
);
const SUMMARY = 'Types that appear in signatures. Their members are API, and their names are not.';

/** These declarations, and all that their signatures lead to. */
function reachedFrom(declarations, { serializer }, project) {
  const reached = new Set(declarations);
  for (const each of reached) {
    for (const [, id] of JSON.stringify(serializer.toObject(each)).matchAll(/"target":(\d+)/g)) {
      const target = project.getReflectionById(Number(id));
      if (target) reached.add(target);
    }
  }
  return reached;
}

/**
 * typedoc-plugin-missing-exports adds every type that the code refers to, private ones too, under
 * each entry point. This keeps those of the public API, and puts them in one module.
 */
function gatherUnexported(app, project) {
  const name = app.options.getValue('internalModule');
  const modules = project.children.flatMap((entry) => entry.getChildByName([name]) ?? []);
  const members = project.children.flatMap((entry) => entry.children);
  const exported = members.filter((each) => !modules.includes(each));
  const reached = reachedFrom(exported, app, project);
  const gathered = new DeclarationReflection(name, ReflectionKind.Module, project);
  gathered.comment = new Comment([{ kind: 'text', text: SUMMARY }]);
  project.registerReflection(gathered);
  project.addChild(gathered);
  for (const module of modules) {
    for (const type of [...(module.children ?? [])]) {
      if (!reached.has(type) || !listed.has(type.name)) project.removeReflection(type);
    }
    project.mergeReflections(module, gathered);
  }
}

/** Shows types as they are written. The compiler would turn `Entity` into `number`. */
function keepAsWritten(context, reflection, { type, parameters, typeParameters }) {
  const convert = (node) =>
    node && context.converter.convertType(context.withScope(reflection), node);
  reflection.type = convert(type) ?? reflection.type;
  reflection.parameters?.forEach((each, i) => {
    each.type = convert(parameters?.[i]?.type) ?? each.type;
  });
  reflection.typeParameters?.forEach((each, i) => {
    each.type = convert(typeParameters?.[i].constraint) ?? each.type;
    each.default = convert(typeParameters?.[i].default) ?? each.default;
  });
}

/** The Markdown theme drops the comments in a union of strings and in a conditional type. */
function listParts({ type, comment }) {
  const parts =
    type.elementSummaries?.map((summary, i) => [type.types[i], summary]) ??
    type.trueType?.declaration?.children?.map((each) => [each.name, each.comment?.summary]);
  for (const [name, summary = []] of parts ?? []) {
    comment?.summary.push({ kind: 'text', text: `\n\n- \`${name}\`: ` }, ...summary);
  }
}

export function load(app) {
  const { converter } = app;
  converter.on(Converter.EVENT_CREATE_SIGNATURE, (context, signature, node) => {
    if (node) keepAsWritten(context, signature, node);
  });
  converter.on(Converter.EVENT_CREATE_DECLARATION, (context, member) => {
    const node = context.getSymbolFromReflection(member)?.valueDeclaration;
    if (node && member.kindOf(ReflectionKind.Property)) keepAsWritten(context, member, node);
  });
  converter.on(Converter.EVENT_RESOLVE_END, ({ project }) => {
    project
      .getReflectionsByKind(ReflectionKind.TypeAlias)
      .filter(({ type }) => type)
      .forEach(listParts);
  });
  // Late, when TypeDoc has removed what is private or internal.
  converter.on(
    Converter.EVENT_RESOLVE_BEGIN,
    ({ project }) => gatherUnexported(app, project),
    -100,
  );
}
