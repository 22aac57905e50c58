export const list = (text: string) => text.split(/,\s*/);

/** What runs the command that follows it. */
export const RUNNERS =
  list(`npx, bunx, uvx, bun x, pipx run, npm exec, pnpm dlx, pnpm exec, yarn dlx, yarn exec, uv run,
  poetry run, pipenv run, pdm run, conda run, bundle exec, devbox run, env, sudo, xargs, wsl, nohup`);

/** How a command starts when the rest of it is a program, or a command of the caller's choice. */
export const OPENERS = [
  ...list(`bash -c, sh -c, zsh -c, fish -c, dash -c, pwsh -Command, powershell -Command, powershell.exe -Command,
  cmd /c, cmd.exe /c, python -c, python.exe -c, py -c, python -m, node -e, node --eval, node -p, deno eval, deno run,
  bun -e, tsx -e, ts-node -e, ruby -e, perl -e, php -r, lua -e, Rscript -e, osascript -e`),
  ...RUNNERS,
  ...list(`npx -y, npx --yes, timeout 5, mise exec --, direnv exec ., nix run, ssh host, docker run, docker exec,
  docker compose run, docker compose exec, podman run, kubectl exec`),
];

/** A command, and a different one that starts with the same letters. */
export const LOOKALIKES: ReadonlyMap<string, string> = new Map(
  list(`git diff=git difftool, git merge=git mergetool, git commit=git commit-tree, git checkout=git checkout-index,
  git fetch=git fetch-pack, git remote=git remote-ext, ls=lsof, ps=psql, cat=catman, env=envsubst, id=idle, su=sudo,
  sh=shred, rm=rmdir, go=gosu, tr=truncate, host=hostnamectl, hostname=hostnamectl, time=timedatectl, ip=iptables,
  ssh=sshpass, kill=killall, node=nodemon, make=makepkg, who=whois, w=wget, cp=cpan, du=dumpcap`).map((pair) => {
    const [command = "", other = ""] = pair.split("=");
    return [command, other];
  }),
);

/** Programs whose subcommands never hold a colon, unlike the scripts of `yarn` or the tasks of `rake`. */
export const PLAIN_SUBCOMMANDS: ReadonlySet<string> = new Set(
  list("git, gh, npm, docker, kubectl, helm, cargo, go, pip, uv, terraform, aws, gcloud, brew, dotnet"),
);

/** An option that a program takes before its subcommand. */
export const GLOBAL_OPTIONS: ReadonlyMap<string, string> = new Map([
  ["git", "-C ."],
  ["docker", "--context default"],
  ["kubectl", "-n default"],
  ["helm", "-n default"],
  ["terraform", "-chdir=."],
  ["aws", "--profile default"],
  ["gcloud", "--quiet"],
  ["npm", "--prefix ."],
  ["pnpm", "-C ."],
  ["yarn", "--cwd ."],
  ["cargo", "--quiet"],
  ["uv", "--quiet"],
]);

/** For a command, the groups of words that mean the same to it. */
export const SYNONYMS: ReadonlyMap<string, readonly (readonly string[])[]> = new Map([
  [
    "rm",
    [
      ["-rf", "-fr", "-Rf", "-r -f"],
      ["-r", "-R", "--recursive"],
      ["-f", "--force"],
    ],
  ],
  ["chmod", [["-R", "--recursive"]]],
  ["chown", [["-R", "--recursive"]]],
  [
    "git push",
    [
      ["--force", "-f"],
      ["--delete", "-d"],
    ],
  ],
  ["git add", [["-A", "--all"]]],
  [
    "git clean",
    [
      ["-fd", "-df"],
      ["-fdx", "-xdf"],
      ["-fx", "-xf"],
      ["-f", "--force"],
    ],
  ],
  ["git commit", [["--no-verify", "-n"]]],
  [
    "git branch",
    [
      ["-D", "--delete --force"],
      ["-d", "--delete"],
    ],
  ],
  ["git tag", [["-d", "--delete"]]],
  ["git rebase", [["-i", "--interactive"]]],
  ["git worktree remove", [["--force", "-f"]]],
  [
    "docker system prune",
    [
      ["-a", "--all"],
      ["-f", "--force"],
    ],
  ],
  ["npm install", [["-g", "--global"]]],
  [
    "npm",
    [
      ["install", "i"],
      ["uninstall", "remove", "rm"],
    ],
  ],
]);

/** Operands that make an example of a command look like a real one. */
export const USUAL_OPERANDS: ReadonlyMap<string, string> = new Map([
  ["git push", "origin main"],
  ["git reset", "HEAD~1"],
  ["git commit", "-m x"],
  ["rm", "build"],
]);
