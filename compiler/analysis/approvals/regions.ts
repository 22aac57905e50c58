import { universeOf } from "../domain.js";
import { type Budget, findText, narrow, type Region } from "../languages/search.js";
import { type Claim, hasEffect, type Rulebook } from "../rulebook.js";
import type { Approval, Question } from "./approval.js";
import { approvalsFor } from "./approvals.js";
import { blockedPaths } from "./paths.js";

const stops = hasEffect("deny", "ask");

/** Whether a deny or ask rule stops every call of the tool. */
export function isToolStopped(book: Rulebook, tool: string): boolean {
  if (book.wholeTool(tool, stops)) return tool !== "EndConversation";
  if (tool === "Monitor") return book.wholeTool("Bash", (it) => stops(it) && !it.clauses) !== undefined;
  return ["Edit", "Write", "NotebookEdit"].includes(tool) && book.wholeTool("Read", isNativeDeny) !== undefined;
}

function isNativeDeny({ rule, clauses }: Claim): boolean {
  return rule.effect === "deny" && !clauses;
}

/** The texts of the question that no deny or ask rule is sure to stop. */
export function unstopped(question: Question): Region {
  const { book, world, domain, language } = question;
  const unreadable = domain === "Edit" ? [book.exclusion("Read", world, isNativeDeny)] : [];
  return {
    within: [language, universeOf(domain)],
    outside: [book.exclusion(domain, world, stops), ...unreadable, ...blockedPaths(question)],
  };
}

/** Regions that together hold all of the question's texts that may be approved. Some may be empty. */
export function* approvedRegions(question: Question, budget: Budget): Generator<{ region: Region } & Approval> {
  const open = unstopped(question);
  if (findText(open, budget) === undefined) return;
  for (const approval of approvalsFor(question)) {
    yield { ...approval, region: narrow(open, { within: [approval.language], outside: approval.outside }) };
  }
}
