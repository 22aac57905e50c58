const DIRECTORIES = new Set(".git .vscode .idea .husky .cargo .devcontainer .yarn .mvn .claude".split(" "));
const OPEN_INSIDE_CLAUDE = new Set(["worktrees", "agent-memory"]);

const FILES = new Set(
  `.gitconfig .gitmodules .bashrc .bash_profile .bash_login .bash_aliases .bash_logout .zshrc .zprofile .zshenv .zlogin
  .zlogout .profile .envrc .npmrc .yarnrc .yarnrc.yml .pnp.cjs .pnp.loader.mjs .pnpmfile.cjs bunfig.toml .bunfig.toml
  .bazelrc .bazelversion .bazeliskrc .pre-commit-config.yaml lefthook.yml lefthook.yaml .lefthook.yml .lefthook.yaml
  gradle-wrapper.properties maven-wrapper.properties .devcontainer.json .ripgreprc pyrightconfig.json .mcp.json
  .claude.json`.split(/\s+/),
);

/** Whether writing here could make some tool run code later, so that the client asks despite any allow rule. */
export function isProtected(path: string): boolean {
  const segments = path.toLowerCase().split("/");
  return (
    FILES.has(segments.at(-1) ?? "") || segments.some((segment, at) => isProtectedDirectory(segment, segments[at + 1]))
  );
}

function isProtectedDirectory(segment: string, next = ""): boolean {
  if (segment === ".config") return next === "git";
  return DIRECTORIES.has(segment) && !(segment === ".claude" && OPEN_INSIDE_CLAUDE.has(next));
}
