/** A range of the source in UTF-16 offsets, end excluded. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface SyntaxTree extends Span {
  readonly kind: "policy";
  /** After an error, only the statements that parsed whole. */
  readonly statements: readonly Statement[];
  readonly comments: readonly Comment[];
}

export interface Comment extends Span {
  /** From the `#` to the end of the line. */
  readonly text: string;
}

export interface SyntaxProblem extends Span {
  readonly code: string;
  readonly message: string;
  readonly help?: string;
}

/** A bare word: a keyword with a meaning, a `let` name, a mode or a key. */
export interface Name<Text extends string = string> extends Span {
  readonly kind: "name";
  readonly text: Text;
}

export interface StringLiteral extends Span {
  readonly kind: "string";
  /** As written, quotes included. */
  readonly raw: string;
  /** Escapes decoded and nothing expanded. */
  readonly text: string;
  readonly parts: readonly StringPart[];
}

export type StringPart =
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "choice"; readonly options: readonly string[] }
  | { readonly kind: "reference"; readonly name: Name };

export interface List extends Span {
  readonly kind: "list";
  readonly items: readonly (StringLiteral | Name)[];
}

export interface All extends Span {
  readonly kind: "all";
}

export interface BooleanLiteral extends Span {
  readonly kind: "boolean";
  readonly value: boolean;
}

export interface NumberLiteral extends Span {
  readonly kind: "number";
  readonly value: number;
}

export type Value = StringLiteral | List | Name;
export type Effect = "allow" | "ask" | "deny";
export type Subject = "bash" | "powershell" | "read" | "edit" | "fetch" | "mcp" | "agent" | "skill" | "tool" | "native";

/** The calls that a rule or an invariant is about. */
export interface Target extends Span {
  readonly kind: "target";
  readonly subject: Name<Subject>;
  /** For `mcp`, the servers. */
  readonly value: Value | All;
  /** Only for `mcp`. */
  readonly tools?: Value | All;
}

export type Operator = "=" | "!=" | "<" | "<=" | ">" | ">=";

export interface Condition extends Span {
  readonly kind: "condition";
  /** Such as `branch` or `input.a.b`, as written; the compiler checks it. */
  readonly field: Name;
  /** Only for the field `option`: which one. */
  readonly option?: StringLiteral;
  readonly operator: Operator;
  readonly value: Value | BooleanLiteral | NumberLiteral;
}

export type Clause = Span &
  (
    | { readonly kind: "because"; readonly text: StringLiteral }
    | { readonly kind: "with" | "except" | "that"; readonly value: Value }
    | { readonly kind: "when"; readonly conditions: readonly Condition[] }
    | { readonly kind: "waivable" }
  );

export interface RuleStatement extends Span {
  readonly kind: "rule";
  readonly effect: Name<Effect>;
  readonly target: Target;
  /** In source order; the compiler reports one that repeats or does not fit. */
  readonly clauses: readonly Clause[];
}

export interface LetStatement extends Span {
  readonly kind: "let";
  readonly name: Name;
  readonly value: Value;
}

export interface UseStatement extends Span {
  readonly kind: "use";
  /** A name holds the whole of `std/NAME`. */
  readonly source: StringLiteral | Name;
}

/** `waive TARGET from SOURCE [until "DATE"] [by "OWNER"] because "text"` */
export interface WaiveStatement extends Span {
  readonly kind: "waive";
  readonly target: Target;
  /** Spelled as in a `use`. */
  readonly source: StringLiteral | Name;
  readonly until?: StringLiteral;
  readonly by?: StringLiteral;
  /** The compiler requires it. */
  readonly reason?: StringLiteral;
}

export interface ModeStatement extends Span {
  readonly kind: "mode" | "disable";
  readonly mode: Name;
}

/** `directory VALUE`, or `runner VALUE`: commands that run the rest of their arguments. */
export interface ValueStatement extends Span {
  readonly kind: "directory" | "runner";
  readonly value: Value;
}

/** `target NAME` or `target [NAME, …]`: the coding agents to build for. */
export interface TargetsStatement extends Span {
  readonly kind: "target";
  readonly value: Value;
}

export interface SetStatement extends Span {
  readonly kind: "set";
  /** Quoted for a key that is not a name. */
  readonly key: Name | StringLiteral;
  readonly value: Value | BooleanLiteral | NumberLiteral;
}

/** `enforce hook [observe] [log "FILE"]` */
export interface EnforceStatement extends Span {
  readonly kind: "enforce";
  readonly observe: boolean;
  readonly log?: StringLiteral;
}

/** `never allow TARGET [that VALUE] [except VALUE] [in MODE] [because "text"]` */
export interface NeverStatement extends Span {
  readonly kind: "never";
  readonly target: Target;
  readonly that?: Value;
  readonly except?: Value;
  readonly mode?: Name;
  readonly reason?: StringLiteral;
}

export interface Expectation extends Span {
  readonly kind: "expect";
  readonly decision: Name<Effect>;
  readonly subject: Name<Exclude<Subject, "native">>;
  /** The command, path, URL or name; for `mcp`, the server. */
  readonly argument: StringLiteral;
  /** Only for `mcp`. */
  readonly tool?: StringLiteral;
  /** JSON for the call's input. */
  readonly input?: StringLiteral;
  readonly mode?: Name;
  readonly agent?: StringLiteral;
  /** The branch, the folder and the other values that the call is made with. */
  readonly when?: readonly Condition[];
}

export interface TestStatement extends Span {
  readonly kind: "test";
  readonly name: StringLiteral;
  readonly expectations: readonly Expectation[];
}

export type Statement =
  | RuleStatement
  | LetStatement
  | UseStatement
  | WaiveStatement
  | ModeStatement
  | ValueStatement
  | TargetsStatement
  | SetStatement
  | EnforceStatement
  | NeverStatement
  | TestStatement;
