export type * from "./ast.js";
export {
  CLAUSE_KEYWORDS,
  CONTEXTUAL_KEYWORDS,
  EFFECTS,
  isName,
  KEYWORDS,
  STATEMENT_KEYWORDS,
  SUBJECTS,
  WAIVER_KEYWORDS,
} from "./keywords.js";
export { LineIndex, type Position } from "./lines.js";
export { parse } from "./parse.js";
export { quote } from "./quote.js";
export { suggest } from "./suggest.js";
