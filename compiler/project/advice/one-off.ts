// Claude Code saves an approval as it was on screen, so many rules fit only the occasion on which they were saved.
import { splitRule } from "../../../runtime/targets/claude/rules/rule-text.js";
import { commandsIn } from "../../checks/specs/commands.js";
import { isSafeAsWritten } from "./commands.js";

/** Claude Code's line markers, quotes, substitutions, URLs, scratch files, and ids such as ports, commits or pods. */
const OF_ONE_OCCASION =
  /^__NEW_LINE|["'`$\\]|:\/\/|\/(?:tmp|var\/folders)\/|(?<![\w.-])(?:\d{3,}|(?=[a-f]*\d)[\da-f]{7,})\b|-(?=[a-f]*\d)[\da-f]{8,}-/;
const NAMES_A_FILE = /\s[^\s-]\S*\.[a-z]\w{0,4}(?:\s|$)/;
const MOST_WORDS = 6;
/** Of a command with no star, where no spec tells its subcommands from its operands. */
const MOST_WORDS_UNDESCRIBED = 3;
const LONGEST = 120;

/** `native` is an allow rule. */
export function isOneOff(native: string): boolean {
  const { tool = "", content = "" } = splitRule(native) ?? {};
  if (tool === "Read" || tool === "Edit") return /^\/\/(?:private\/)?(?:tmp|var)\/[^*]/.test(content);
  if (tool !== "Bash" && tool !== "PowerShell") return false;
  if (content.length > LONGEST || content.split(" ").length > MOST_WORDS) return true;
  // A star after a URL or a port stands for a service that is used again and again.
  if (content.endsWith("*")) return OF_ONE_OCCASION.test(content.replace(/["']?\w+:\/\/\S*/, ""));
  return OF_ONE_OCCASION.test(content) || (!content.includes("*") && namesOneThing(content));
}

/** It is about one file, package or resource, and not a task that the project has for good. */
function namesOneThing(line: string): boolean {
  const [command] = commandsIn(line);
  if (!command || command.program.startsWith(".")) return true;
  const [{ spec, values }] = command.meanings;
  const isScript = values.some(({ role }) => role === "script") && command.words.length === 2;
  if (isScript || isSafeAsWritten(line)) return false;
  if (NAMES_A_FILE.test(line) || line.includes("=")) return true;
  if (spec.names.length === 0) return command.words.length > MOST_WORDS_UNDESCRIBED;
  return (
    values.some(({ role }) => !/^(?:task|npm-script|package|remote|refspec)$/.test(role)) ||
    (command.does.includes("installs") && command.operands.length > 0)
  );
}
