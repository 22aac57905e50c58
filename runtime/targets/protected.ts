// The files that no allow rule lets an agent write.

const DIRECTORIES = new Set(
  ".git .vscode .idea .husky .cargo .devcontainer .yarn .mvn .claude .lefthook .lefthook-local".split(" "),
);
const CONFIG_DIRECTORIES = new Set(["git", "lefthook"]);

const FILES = new Set(
  `.gitconfig .gitmodules .bashrc .bash_profile .bash_login .bash_aliases .bash_logout .zshrc .zprofile .zshenv .zlogin
  .zlogout .profile .envrc .npmrc .yarnrc .yarnrc.yml .pnp.cjs .pnp.js .pnp.data.json .pnp.loader.mjs .pnpmfile.cjs
  .pnpmfile.mjs bunfig.toml .bunfig.toml .bazelrc .bazelversion .bazeliskrc .pre-commit-config.yaml
  .pre-commit-config.yml prek.toml gradle-wrapper.properties maven-wrapper.properties .devcontainer.json .ripgreprc
  pyrightconfig.json .mcp.json .claude.json`.split(/\s+/),
);
const LEFTHOOK_FILE = /^\.?lefthook(?:-local)?\.(?:ya?ml|toml|jsonc?)$/;

/** Characters that macOS skips in a name, and a Windows stream name. */
const NOT_OF_THE_NAME = /[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]|:[^/]*/g;
const NEEDS_CLEANING = /[:\x80-\uffff]/;

/** Whether writing here could make some tool run code later, so that Claude Code asks despite any allow rule. */
export function isProtected(path: string): boolean {
  const names = plainSpelling(path);
  const file = names.slice(names.lastIndexOf("/") + 1);
  if (FILES.has(file) || LEFTHOOK_FILE.test(file)) return true;
  if (!names.includes("/.")) return false;
  // A worktree is a project of its own, but one within it is not.
  const segments = names.replace(/\/\.claude\/worktrees(?=\/|$)/, "").split("/");
  return segments.some(
    (name, at) => DIRECTORIES.has(name) || (name === ".config" && CONFIG_DIRECTORIES.has(segments[at + 1] ?? "")),
  );
}

/** Policies, their tables, the hook's state, and the other targets' settings. Removing `.github` takes its hooks. */
const GUARDS =
  /\/(?:\.codex|\.gemini|\.opencode|\.cursor|\.copilot|\.github\/(?:hooks|copilot)|\.config\/opencode|permc\/bytecode|state\/permc)(?:\/|$)|\/(?:opencode\.jsonc?|\.github)$|\.(?:perm|table\.json|hook\.cjs)$/;

/** As `isProtected`, and also whatever an agent could change to loosen its own policy, or another agent's. */
export function isProtectedOnAnyTarget(path: string): boolean {
  return isProtected(path) || GUARDS.test(plainSpelling(path));
}

/** The path as any file system might read it. */
function plainSpelling(path: string): string {
  const lower = path.toLowerCase();
  if (!NEEDS_CLEANING.test(lower)) return lower;
  return lower.replaceAll(NOT_OF_THE_NAME, "").replaceAll("ı", "i").replaceAll("ſ", "s");
}
