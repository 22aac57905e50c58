import type { LetStatement, Name, Span, Statement, Target, Value } from "../../grammar/ast.js";
import { filesFrom, type PolicyFile } from "../policy/load.js";

export interface Definition {
  readonly file: PolicyFile;
  readonly statement: LetStatement;
}

/** The `let`s that a file can see. */
export function definitionsIn(from: PolicyFile): Definition[] {
  return [...filesFrom(from)].flatMap((file) =>
    file.tree.statements.flatMap((statement) => (statement.kind === "let" ? { file, statement } : [])),
  );
}

export function definitionOf(name: string, from: PolicyFile): Definition | undefined {
  return definitionsIn(from).find(({ statement }) => statement.name.text === name);
}

/** Every place where a `let` name is defined or used, inside strings too. */
export function namesIn({ tree }: PolicyFile): Name[] {
  return tree.statements.flatMap((statement) => [
    ...(statement.kind === "let" ? [statement.name] : []),
    ...valuesOf(statement).flatMap(namesOf),
  ]);
}

export function nameAt(file: PolicyFile, offset: number): Name | undefined {
  return namesIn(file).find((name) => touches(name, offset));
}

/** The cursor counts as on a span when it is just behind it. */
export function touches({ start, end }: Span, offset: number): boolean {
  return start <= offset && offset <= end;
}

function valuesOf(statement: Statement): Value[] {
  switch (statement.kind) {
    case "let":
    case "directory":
    case "runner":
      return [statement.value];
    case "set":
      return statement.value.kind === "boolean" || statement.value.kind === "number" ? [] : [statement.value];
    case "waive":
      return targetValues(statement.target);
    case "never":
      return [...targetValues(statement.target), ...(statement.except ? [statement.except] : [])];
    case "rule":
      return [
        ...targetValues(statement.target),
        ...statement.clauses.flatMap((clause) => {
          if (clause.kind === "when")
            return clause.conditions.flatMap(({ value }) =>
              value.kind === "boolean" || value.kind === "number" ? [] : value,
            );
          // The words of a `that` are not `let` names.
          return clause.kind === "with" || clause.kind === "except" ? clause.value : [];
        }),
      ];
    default:
      return [];
  }
}

function targetValues({ value, tools }: Target): Value[] {
  return [value, tools].flatMap((it) => (it === undefined || it.kind === "all" ? [] : it));
}

function namesOf(value: Value): Name[] {
  if (value.kind === "list") return value.items.flatMap(namesOf);
  return value.kind === "name" ? [value] : value.parts.flatMap((part) => (part.kind === "reference" ? part.name : []));
}
