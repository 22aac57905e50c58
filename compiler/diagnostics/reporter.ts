import type { Diagnostic, Fix, Location, Problem } from "./diagnostic.js";

/** Collects diagnostics. One string can expand to many rules, so a place reports each code once. */
export class Reporter {
  readonly diagnostics: Diagnostic[] = [];
  private readonly seen = new Set<string>();

  report(problem: Problem, location: Location, fix?: Fix): void {
    const key = `${problem.code} ${location.start} ${location.file}`;
    if (this.seen.has(key)) return;
    this.seen.add(key);
    this.diagnostics.push({ ...problem, ...location, ...(fix && { fix }) });
  }
}

export function error(code: string, message: string, help: string): Problem {
  return { severity: "error", code, message, help };
}

export function warning(code: string, message: string, help: string): Problem {
  return { severity: "warning", code, message, help };
}

export function replaceWith(text: string, { start, end }: Location): Fix {
  return { title: `replace with \`${text}\``, edits: [{ start, end, text }] };
}

/** Thrown past a limit, where going on would only waste time. */
export class LimitExceeded extends Error {
  constructor(
    readonly problem: Problem,
    readonly location: Location,
  ) {
    super(problem.message);
  }
}

export function overLimit(what: string, limit: number, help: string, location: Location): LimitExceeded {
  return new LimitExceeded(
    error("limit-exceeded", `${what}: the limit is ${limit.toLocaleString("en")}`, help),
    location,
  );
}
