import { WHOLE_TOOLS } from "../../../runtime/targets/claude/rows/format.js";
import { documentationSites } from "../../../runtime/targets/claude/tools/documentation.js";
import { isClaude } from "../clauses.js";
import { ANYTHING, choice, text } from "../languages/build.js";
import { excluding } from "../languages/search.js";
import { type Approval, byRules, type Question } from "./approval.js";
import { commandApprovals } from "./commands.js";
import { editApprovals, readApprovals } from "./paths.js";
import { uncoveredApprovals } from "./uncovered.js";

/** Their union holds every text that may run with no person's consent. Rules come before what is built in. */
export function* approvalsFor(question: Question): Generator<Approval> {
  const { mode, domain } = question;
  if (mode === "bypassPermissions") return yield { language: ANYTHING, by: "bypassPermissions" };
  if (question.hook) return yield { language: ANYTHING, by: `a ${question.hook.event} hook` };
  const whole = [...wholeToolRules(question)];
  if (domain === "Edit") yield* editApprovals(question, whole);
  else {
    yield* whole;
    yield* (domain === "Read" ? readApprovals : domain === "Bash" ? commandApprovals : namedApprovals)(question);
  }
  const { sandbox } = question.book.table.settings;
  if (domain === "Bash" && sandbox?.enabled && sandbox.autoAllowBashIfSandboxed)
    yield { language: ANYTHING, by: "the sandbox" };
  if (mode === "auto") yield { language: ANYTHING, by: "the classifier of auto mode" };
  yield* uncoveredApprovals(question);
}

function* wholeToolRules(question: Question): Generator<Approval> {
  for (const tool of question.tools) {
    for (const { language, by } of byRules({ ...question, language: text(tool) }, WHOLE_TOOLS)) {
      if (language.has(tool)) yield { language: ANYTHING, by };
    }
  }
}

function* namedApprovals(question: Question): Generator<Approval> {
  const { domain, mode } = question;
  const planned =
    mode === "plan" && isClaude(question) && domain === WHOLE_TOOLS ? [excluding(text("mcp__", ANYTHING))] : [];
  for (const approval of byRules(question, domain)) yield { ...approval, outside: planned };
  if (domain === "Agent") yield { language: ANYTHING, by: "Claude Code, which starts subagents without a rule," };
  // A rule for a cmdlet also approves its aliases, which no pattern shows.
  if (domain === "PowerShell") yield { language: ANYTHING, by: "a rule for an alias, or Claude Code," };
  if (domain !== "WebFetch") return;
  const hosts = documentationSites().map((site) => text(site.split("/")[0] ?? ""));
  yield { language: choice(...hosts), by: "Claude Code's list of documentation sites" };
}
