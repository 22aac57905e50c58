import type { RuleStatement, Statement, TestStatement } from "../ast.js";
import { Cursor } from "./cursor.js";
import { type Builders, type Doc, prettierDoc } from "./doc.js";
import type { ParsedPolicy } from "./source.js";

export const DEFAULT_LAYOUT = { printWidth: 100, tabWidth: 2 };

export function printPolicy({ source, tree }: ParsedPolicy): Doc {
  return new Printer(source, prettierDoc().builders).policy(tree.statements);
}

/** Each method consumes tokens from the cursor, so its parts must be built in source order. */
class Printer {
  readonly #cursor: Cursor;
  readonly #builders: Builders;

  constructor(source: string, builders: Builders) {
    this.#cursor = new Cursor(source, builders);
    this.#builders = builders;
  }

  policy(statements: readonly Statement[]): Doc {
    const { hardline } = this.#builders;
    const body = statements.map((statement) => [
      this.#cursor.gapBeforeItem(hardline, false),
      this.#cursor.takeIgnored(statement.end) ?? this.#statement(statement),
    ]);
    const docs = [...body, ...this.#cursor.comments("all")];
    return docs.length > 0 ? [docs, hardline] : "";
  }

  #statement(statement: Statement): Doc {
    if (statement.kind === "rule") return this.#rule(statement);
    if (statement.kind === "waive") return this.#phrase(statement.end, ["until", "by"]);
    return statement.kind === "test" ? this.#test(statement) : this.#phrase(statement.end);
  }

  /** Clauses share the rule's line if they all fit. A reason is prose, so it has a line to itself. */
  #rule({ target, clauses }: RuleStatement): Doc {
    const { group, indent, line, hardline } = this.#builders;
    const head = this.#phrase(target.end);
    const inline: Doc[] = [];
    const below: Doc[] = [];
    for (const { kind, end } of clauses) {
      if (kind === "because" || below.length > 0) below.push(this.#cursor.gap(hardline), this.#phrase(end));
      else inline.push(this.#cursor.gap(line), this.#phrase(end));
    }
    return [head, indent([group(inline), below])];
  }

  #test({ name, expectations }: TestStatement): Doc {
    const { indent, hardline } = this.#builders;
    const head = [this.#phrase(name.end), indent(this.#cursor.gap(" ")), this.#cursor.take()];
    const lines = expectations.map(({ end }, index) => [
      this.#cursor.gapBeforeItem(hardline, index === 0),
      this.#cursor.takeIgnored(end) ?? this.#phrase(end, ["when", "and"]),
    ]);
    const body = [...lines, ...this.#cursor.comments(lines.length > 0 ? "all" : "inner")];
    return [head, body.length > 0 ? [indent(body), hardline] : "", this.#cursor.take()];
  }

  /** The words, strings and lists up to `end`. If they do not fit, a line starts at each of `breaks`. */
  #phrase(end: number, breaks = ["and"]): Doc {
    const { group, indent, line, hardline } = this.#builders;
    const head: Doc[] = [this.#cursor.take()];
    const reason: Doc[] = [];
    while (this.#cursor.offset < end) {
      const { text } = this.#cursor;
      const usual = text === "because" ? hardline : breaks.includes(text) ? line : " ";
      const docs = text === "because" || reason.length > 0 ? reason : head;
      docs.push(indent(this.#cursor.gap(usual)), text === "[" ? this.#list() : this.#cursor.take());
    }
    return [group(head), group(reason)];
  }

  /** One line or one item a line. As with prettier's objects, a break after the bracket keeps a list open. */
  #list(): Doc {
    const { group, indent, line, softline, ifBreak } = this.#builders;
    const open = this.#cursor.take();
    const shouldBreak = this.#cursor.startsLine;
    const items: Doc[] = [this.#cursor.gapBeforeItem(softline, true), this.#cursor.take()];
    while (this.#cursor.text !== "]") items.push(",", this.#cursor.gapBeforeItem(line, false), this.#cursor.take());
    items.push(ifBreak(","), this.#cursor.comments("all"));
    return group([open, indent(items), softline, this.#cursor.take()], { shouldBreak });
  }
}
