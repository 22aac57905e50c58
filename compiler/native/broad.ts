import type { Pattern } from "./pattern.js";

const WHOLE_TOOLS = new Set(["Bash", "PowerShell", "Agent", "Monitor"]);

const RUNS_ANYTHING = new Set(
  `python,python2,python3,node,deno,tsx,ruby,perl,php,lua,bash,sh,zsh,fish,pwsh,powershell,eval,exec,env,xargs,sudo,ssh,
  npx,bunx,npm run,yarn run,pnpm run,bun run`.split(/,\s*/),
);

/** Whether an allow rule grants so much that `auto` mode drops it. */
export function isBroad(pattern: Pattern): boolean {
  if (pattern.kind === "tool") return WHOLE_TOOLS.has(pattern.glob.literals.join("*"));
  if (pattern.kind !== "command" || pattern.glob.literals.at(-1) !== "") return false;
  const command = (pattern.glob.literals[0] ?? "").trim();
  return command === "" || RUNS_ANYTHING.has(command.replace(/ -.*/s, ""));
}
