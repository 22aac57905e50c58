import { callOf } from "../../calls.js";
import { isClaude, type Known } from "../clauses.js";
import { startOf } from "../commands/start.js";
import { universeOf } from "../domain.js";
import { type Budget, findText, narrow, type Region } from "../languages/search.js";
import { type Claim, hasEffect, type Rulebook } from "../rulebook.js";
import type { Approval, ApprovingHook, Question } from "./approval.js";
import { approvalsFor } from "./approvals.js";
import { blockedPaths } from "./paths.js";

/** A PermissionRequest hook answers the prompt of an ask rule. */
export function stopping(hook: ApprovingHook | undefined): (claim: Claim) => boolean {
  return hook?.event === "PermissionRequest" ? hasEffect("deny") : hasEffect("deny", "ask");
}

/** Whether a deny or ask rule stops every call of the tool. */
export function isToolStopped(book: Rulebook, tool: string, known: Known & Pick<Question, "hook"> = {}): boolean {
  const stops = stopping(known.hook);
  if (book.wholeTool(tool, stops, known)) return tool !== "EndConversation";
  if (!isClaude(known)) return false;
  if (tool === "Monitor") return book.wholeTool("Bash", (it) => stops(it) && !it.clauses) !== undefined;
  return ["Edit", "Write", "NotebookEdit"].includes(tool) && book.wholeTool("Read", isNativeDeny) !== undefined;
}

function isNativeDeny({ rule, clauses }: Claim): boolean {
  return rule.effect === "deny" && !clauses;
}

/** The texts of the question that no deny or ask rule is sure to stop. */
export function unstopped(question: Question): Region {
  const { book, layout, domain, language } = question;
  const unreadable = domain === "Edit" ? [book.exclusion("Read", layout, isNativeDeny)] : [];
  const stopped = book.exclusion(domain, layout, stopping(question.hook), question);
  return {
    within: [language, universeOf(domain)],
    outside: [stopped, ...unreadable, ...(isClaude(question) ? blockedPaths(question) : [])],
  };
}

/** Regions that together hold all of the question's texts that may be approved. Some may be empty. */
export function* approvedRegions(asked: Question, budget: Budget): Generator<{ region: Region } & Approval> {
  for (const question of casesOf(asked)) {
    const open = unstopped(question);
    if (findText(open, budget) === undefined) continue;
    for (const approval of approvalsFor(question)) {
      if (approval.through && !mayBeApproved(approval.through, budget)) continue;
      yield { ...approval, region: narrow(open, { within: [approval.language], outside: approval.outside }) };
    }
  }
}

/** Under the hook, a question about commands is split by what the specs say that they do. */
export function casesOf(question: Question): Question[] {
  if (question.domain !== "Bash" || !question.book.isHooked) return [question];
  const start = startOf(question.language, question.layout, (it) => question.book.foldersFor(callOf("bash", it)));
  return start.cases.map(({ does, isUndescribed }) => ({
    ...question,
    start,
    does: [...(question.does ?? []), ...does],
    isUndescribed,
  }));
}

function mayBeApproved(question: Question, budget: Budget): boolean {
  for (const { region } of approvedRegions(question, budget)) if (findText(region, budget) !== undefined) return true;
  return false;
}
