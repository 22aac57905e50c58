// The conditions of a rule's `when`. One that could never be true or false of the rule's calls is an error.
import type * as ast from "../../grammar/ast.js";
import { quote, suggest } from "../../grammar/index.js";
import { FIELDS, matchesGlob, MODES, readGlob } from "../../runtime/core/index.js";
import { TARGET_NAMES } from "../../runtime/targets/names.js";
import { error } from "../diagnostics/reporter.js";
import { listOf } from "../text.js";
import type { ResolveContext } from "./context.js";
import { BRANCH_PREFIX } from "./params.js";
import type { Condition, WrittenPattern } from "./policy.js";
import { resolvePatterns } from "./selectors.js";
import { textWithoutStraySpaces } from "./spaces.js";

type Field = Condition["field"];

/** The fields whose name goes on after a dot. */
const NAMED: readonly Field[] = ["env", "input", "context"];
const NUMERIC: readonly Field[] = [...NAMED, "option"];

/** The subjects whose calls have the field. Those of every subject have the others. */
const SUBJECTS: Partial<Record<Field, readonly ast.Subject[]>> = {
  path: ["bash", "edit", "tool"],
  host: ["bash", "fetch", "tool"],
  option: ["bash"],
};

/** The fields that have a fixed set of values, which need no quotes. */
export const FIELD_VALUES: Partial<Record<Field, readonly string[]>> = { mode: MODES, target: TARGET_NAMES };

/** Words that people write for a field. */
const SYNONYMS = new Map<string, Field>([
  ...["dir", "directory", "folder", "pwd"].map((word) => [word, "cwd"] as const),
  ...["url", "domain"].map((word) => [word, "host"] as const),
  ...["flag", "arg", "args"].map((word) => [word, "option"] as const),
  ["file", "path"],
  ["subagent", "agent"],
]);

const spell = (field: Field) =>
  NAMED.includes(field) ? `${field}.NAME` : field === "option" ? 'option "--name"' : field;
const ticked = (words: readonly string[]) => words.map((word) => `\`${word}\``).join(", ");

export function resolveCondition(
  condition: ast.Condition,
  { target }: ast.RuleStatement,
  context: ResolveContext,
): Condition | undefined {
  const named = resolveField(condition, context);
  if (!named) return undefined;
  const { field } = named;
  const { operator } = condition;
  const isOrdered = operator !== "=" && operator !== "!=";
  const value = isOrdered ? asNumber(condition.value, context) : condition.value;
  const refuse = (span: ast.Span, message: string, help: string): undefined => {
    context.reporter.report(error("invalid-condition", message, help), context.file.source.locate(span));
  };
  const subjects = SUBJECTS[field];
  if (subjects && !subjects.includes(target.subject.text))
    return refuse(
      condition.field,
      `\`${target.subject.text}\` calls have no \`${field}\``,
      `it belongs to rules for ${ticked(subjects)}`,
    );
  const isLiteral = value.kind === "number" || value.kind === "boolean";
  if ((isOrdered || isLiteral) && !NUMERIC.includes(field) && (field !== "agent" || isOrdered))
    return refuse(condition, `\`${field}\` is text`, `compare it with \`=\` or \`!=\`, as in \`${field} = "text"\``);
  if (isOrdered && value.kind !== "number")
    return refuse(
      value,
      `\`${operator}\` compares numbers`,
      `write one number without quotes, as in \`${operator} 100\``,
    );
  const holding = (written: WrittenPattern[]) => ({
    ...named,
    operator,
    values: written.map((it) => it.value),
    written,
  });
  if (!isLiteral) return holding(resolveValues(field, value, context));
  if (value.kind === "number" && !Number.isFinite(value.value))
    return refuse(value, "this number is too large", "write a smaller one");
  const location = context.file.source.locate(value);
  return { ...holding([{ value: String(value.value), location }]), literal: value.value };
}

/** A name that stands for one number, as a param may, is that number. */
function asNumber(value: ast.Condition["value"], { expander, file }: ResolveContext): ast.Condition["value"] {
  if (value.kind !== "name" || !expander.isDefined(value.text, file)) return value;
  const texts = expander.expand(value, file, "text").map((it) => it.value);
  return /^-?\d+(?:\.\d+)?$/.test(texts.join(" ")) ? { ...value, kind: "number", value: Number(texts[0]) } : value;
}

/** The field that a condition names, and the name or the keys that follow it. */
export function resolveField(
  { field: written, option }: ast.Condition,
  { file, reporter }: ResolveContext,
): Pick<Condition, "field" | "name"> | undefined {
  const [first = "", ...name] = written.text.split(".");
  const field = FIELDS.find((it) => it === first);
  if (option && !/^[-+][^\s=*]+$/.test(option.text)) {
    const help = 'name it with its dashes and without a value, as in `option "--context" = "dev"`';
    reporter.report(
      error("invalid-condition", `\`${option.text}\` is not an option`, help),
      file.source.locate(option),
    );
    return undefined;
  }
  if (option) return { field: "option", name: [option.text] };
  const most = field === "env" ? 1 : field && NAMED.includes(field) ? Infinity : 0;
  if (field && name.length <= most && name.length >= Math.min(most, 1) && !name.includes(""))
    return { field, ...(most > 0 && { name }) };
  const near = field ?? SYNONYMS.get(first) ?? FIELDS.find((it) => it === suggest(first, FIELDS));
  const meant = near ? spell(near) : /^\$?[A-Z][A-Z\d_]*$/.test(first) && `env.${first.replace("$", "")}`;
  const help = `${meant ? `did you mean \`${meant}\`? ` : ""}the fields are ${ticked(FIELDS.map(spell))}`;
  reporter.report(
    error("unknown-field", `\`when\` cannot test \`${written.text}\``, help),
    file.source.locate(written),
  );
  return undefined;
}

function resolveValues(field: Field, value: ast.Value, context: ResolveContext): WrittenPattern[] {
  const { expander, file, reporter } = context;
  if (field === "cwd" || field === "path" || field === "host")
    return resolvePatterns(field === "host" ? "fetch" : "edit", value, context);
  const known = FIELD_VALUES[field];
  if (!known) {
    const texts = expander.expand(value, file, field === "branch" ? field : "text");
    return texts.map(({ value: text, spaces, location, hasParam }) =>
      field === "branch"
        ? { value: text.replace(BRANCH_PREFIX, "").trim(), location, hasParam }
        : { value: text, location, hasParam, withoutStraySpaces: textWithoutStraySpaces(text, spaces) },
    );
  }
  return (value.kind === "list" ? value.items : [value]).flatMap((item) => {
    const isBare = item.kind === "name" && !expander.isDefined(item.text, file);
    return (isBare ? [item.text] : expander.expand(item, file).map((it) => it.value)).map((written) => {
      const text = field === "mode" && written === "manual" ? "default" : written;
      const location = file.source.locate(item);
      if (known.some((it) => matchesGlob(readGlob(text), it))) return { value: text, location };
      const guess = suggest(text, known);
      const help = guess ? `did you mean \`${guess}\`?` : `the ${field}s are ${known.join(", ")}`;
      reporter.report(error(`unknown-${field}`, `\`${text}\` is not a ${field}`, help), location);
      return { value: text, location };
    });
  });
}

/** A condition as a policy spells it. */
export function describeCondition({ field, name = [], operator, values, literal }: Condition): string {
  const subject = field === "option" ? `option ${quote(name[0] ?? "")}` : [field, ...name].join(".");
  return `${subject} ${operator} ${literal ?? listOf(values.map(quote))}`;
}
