import type { SyntaxNode } from "unbash";

const SUBSTITUTION = /\$\(|`/;

/**
 * Whether parsers disagree on which commands this node holds. The client then cannot rule out a critical removal, and
 * treats the line as one.
 */
export function isMurky(node: SyntaxNode, source: string): boolean {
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
      return /[`'#]|\d +\d/.test(source.slice(node.pos, node.end).replaceAll(/\$\([^()]*\)|[{\d$]#/g, "_"));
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
