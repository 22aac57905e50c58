import type { Comment, Span, SyntaxTree } from "../../../grammar/ast.js";
import { groupBy } from "../../collections.js";
import type { Diagnostic, Location } from "../../diagnostics/diagnostic.js";
import type { SourceText } from "../../source-text.js";
import type { Document } from "../context/documents.js";
import { NO_EFFECT } from "../no-effect.js";

/** `# permc-ignore a, b` or `# permc-ignore-file a, b`. Whatever follows the slugs is the author's reason. */
const DIRECTIVE = /^#\s*permc-ignore(-file)?(?![\w-]):?\s*(\w[\w-]*(?:\s*,\s*\w[\w-]*)*)?/;

export interface Directive {
  readonly slugs: readonly string[];
  readonly location: Location;
  /** The lines that it covers. Undefined for the whole file. */
  readonly lines?: { readonly first: number; readonly last: number };
}

export function directivesOf({ text, tree }: Document): Directive[] {
  if (!tree?.comments.some((comment) => DIRECTIVE.test(comment.text))) return [];
  const linesFor = coverage(tree, text);
  return tree.comments.flatMap((comment) => {
    const [found, wholeFile, slugs] = DIRECTIVE.exec(comment.text) ?? [];
    if (found === undefined) return [];
    const lines = wholeFile ? undefined : linesFor(comment);
    return [{ slugs: slugs?.split(/\s*,\s*/) ?? [], location: text.locate(comment), lines }];
  });
}

/** A comment is about its own line or, alone on that, the next line of code; and about a statement that starts there. */
function coverage({ statements, comments }: SyntaxTree, { lines }: SourceText) {
  const lineOf = (offset: number) => lines.position(offset).line;
  const lastLines = new Map(statements.map(({ start, end }) => [lineOf(start), lineOf(end)]));
  const isAlone = ({ start }: Span) => /^\s*#/.test(lines.lineText(lineOf(start)));
  const nextCode = new Map<number, number>();
  for (const line of comments
    .filter(isAlone)
    .map(({ start }) => lineOf(start))
    .toReversed())
    nextCode.set(line, nextCode.get(line + 1) ?? line + 1);
  return ({ start }: Comment) => {
    const first = nextCode.get(lineOf(start)) ?? lineOf(start);
    return { first, last: lastLines.get(first) ?? first };
  };
}

export function withoutSilenced(diagnostics: readonly Diagnostic[], documents: readonly Document[]): Diagnostic[] {
  const silenced = new Set<string>();
  for (const [file, directives] of groupBy(documents.flatMap(directivesOf), ({ location }) => location.file)) {
    for (const { slugs, lines = { first: 0, last: 0 } } of directives) {
      for (let line = lines.first; line <= lines.last; line++)
        for (const slug of slugs) silenced.add(`${slug} ${line} ${file}`);
    }
  }
  const isSilenced = ({ code, line, file }: Diagnostic) =>
    silenced.has(`${code} ${line} ${file}`) || silenced.has(`${code} 0 ${file}`);
  return diagnostics.filter((diagnostic) => !isSilenced(diagnostic));
}

/** The statements that a `No effect` comment of `import` is about: those from it to the next blank line. */
export function markedSpan({ text, end }: Comment, source: string): Span | undefined {
  if (!text.startsWith(`# ${NO_EFFECT}`)) return undefined;
  const length = source.slice(end).search(/\n\s*\n/);
  return { start: end, end: length < 0 ? source.length : end + length };
}

export function isMarkedDead({ comments }: SyntaxTree, source: string): (place: Span) => boolean {
  const spans = comments.flatMap((comment) => markedSpan(comment, source) ?? []);
  return ({ start }) => spans.some((span) => start > span.start && start < span.end);
}
