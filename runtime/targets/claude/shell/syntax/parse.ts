import { parse, type ParsedScript, type SyntaxNode } from "unbash";
import { nestsTooDeeply } from "../../../../shell/line/parser.js";
import { MAX_PARSED_LENGTH } from "../limits.js";

/**
 * Parses a line and hands the tree to `use`. Gives undefined if the line is too long or nests too deeply.
 * Words are parsed lazily, so the tree is only safe inside `use`. Check `errors` on every script, since those
 * of a substitution do not reach the root.
 */
export function withParsed<Result>(text: string, use: (script: ParsedScript) => Result): Result | undefined {
  if (text.length > MAX_PARSED_LENGTH || nestsTooDeeply(text)) return undefined;
  try {
    return use(parse(text));
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

const SUBSTITUTION = /\$\(|`/;

/**
 * Whether parsers disagree on which commands this node holds. Claude Code then cannot rule out a critical removal, and
 * treats the line as one.
 */
export function hasAmbiguousParse(node: SyntaxNode, source: string): boolean {
  switch (node.type) {
    case "Script":
      return (
        node.errors?.some(({ message }) => /^unterminated (?:command|parameter|arithmetic)/.test(message)) ?? false
      );
    case "Subshell":
      return source.startsWith("((", node.pos);
    case "CommandExpansion":
      return /^\$(?:\(\(|\\\n|\{)/.test(node.text);
    case "ArithmeticCommand":
    case "ArithmeticExpansion":
      return /[`'#]/.test(source.slice(node.pos, node.end).replaceAll(/\$\([^()]*\)|[{\d$]#/g, "_"));
    case "ParameterExpansion": {
      const inner = node.text.slice(2);
      if (/<\(|(?<!\$)\{/.test(inner)) return true;
      return SUBSTITUTION.test(inner) && (node.operation?.type !== "Default" || /'(?:\$\(|`)/.test(inner));
    }
    case "HereDocBody":
      return node.text.includes("$\\\n");
    default:
      return false;
  }
}
