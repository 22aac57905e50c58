// Shells, and programs that run a command as another user, in another session or on another machine.
import type { ProgramSpec } from "./spec.js";

const SCRIPT_IS_CODE = { names: ["-c"], roles: { script: "shell" } } as const;

const specs: readonly ProgramSpec[] = [
  {
    names: ["sh", "bash", "rbash", "dash", "ash", "zsh", "ksh", "mksh"],
    does: [],
    syntax: ["before", "plus"],
    switches: ["-e", "-u", "-x", "-v", "-f", "+e", "+u", "+x", ["-l", "--login"], "--norc", "--noprofile", "--posix"],
    values: ["-o", "+o"],
    options: [
      SCRIPT_IS_CODE,
      { names: ["-s"], roles: { script: "rest" } },
      { names: ["-n"] },
      { names: ["-O", "+O"], value: "text", unknown: true },
      { names: ["--rcfile", "--init-file"], value: "load", unknown: true },
    ],
    operands: ["script"],
    cases: [
      { option: ["-n"], without: ["-c", "-i", "-v", "+n", "+o"], does: ["reads"], roles: { script: "read" } },
      { option: ["-o"], valueNot: ["pipefail", "errexit", "nounset", "xtrace"], unknown: true },
    ],
    stdin: "shell",
    examples: {
      "bash -euo pipefail -c 'cat a'": ["reads", "run cat", "read a"],
      "zsh -lc ls": ["reads", "run ls"],
      "bash -n a.sh": ["reads", "read a.sh"],
      "sh -k -c ls": ["reads", "run ls", "unknown"],
    },
  },
  {
    // Their languages differ from bash's, so what is found in their code serves the guards alone.
    names: ["fish", "csh", "tcsh", "nu", "xonsh", "elvish"],
    syntax: ["before"],
    options: [{ ...SCRIPT_IS_CODE, names: ["-c", "--command"] }],
    operands: ["script"],
    stdin: "shell",
    examples: { "fish -c ls": ["reads", "run ls", "unknown"] },
  },
  {
    names: ["sudo", "doas", "run0", "pkexec"],
    syntax: ["before"],
    switches: ["-A", "-b", ["-E", "--preserve-env"], "-H", ["-i", "--login"], "-k", "-K", ["-n", "--non-interactive"],
      "-P", ["-S", "--stdin"], ["-s", "--shell"], "-v"],
    values: [["-u", "--user"], ["-g", "--group"], ["-h", "--host"], ["-p", "--prompt"], "-C", "-R", "-T", "-U", "-r",
      "-t"],
    options: [
      { names: ["-D", "--chdir"], value: "cwd" },
      { names: ["-l", "--list"], roles: { command: "rest" } },
      { names: ["-e", "--edit"], roles: { command: "write" } },
    ],
    operands: ["command"],
    stdin: "shell",
    examples: { "sudo -u ops cat a": ["reads", "run cat", "read a", "unknown"], "sudo -l rm a": ["unknown"] },
  },
  {
    names: ["su", "runuser"],
    switches: [["-l", "--login", "-"], ["-m", "-p", "--preserve-environment"], ["-P", "--pty"]],
    values: [["-s", "--shell"], ["-g", "--group"], "-G", "-w"],
    options: [
      { names: ["-c", "--command", "--session-command"], value: "shell" },
      { names: ["-u", "--user"], value: "text", omits: "pattern" },
    ],
    operands: ["pattern", "command"],
    stdin: "shell",
    examples: {
      "runuser ops -c ls": ["reads", "run ls", "unknown"],
      "runuser -u ops -- ls": ["reads", "run ls", "unknown"],
    },
  },
  {
    names: ["chroot", "gosu", "su-exec", "setuidgid"],
    syntax: ["before"],
    values: ["--userspec", "--groups"],
    operands: ["text", "command"],
    examples: { "gosu ops ls": ["reads", "run ls", "unknown"] },
  },
  {
    names: ["ssh", "autossh", "mosh"],
    switches: ["-4", "-6", "-A", "-a", "-C", "-f", "-g", "-K", "-k", "-M", "-N", "-n", "-q", "-T", "-t", "-v", "-X",
      "-x", "-Y"],
    values: ["-p", "-l", "-o", "-L", "-R", "-D", "-B", "-b", "-c", "-e", "-m", "-O", "-Q", "-S", "-W", "-w"],
    options: [{ names: ["-i"], value: "use" }, { names: ["-F"], value: "use" }, { names: ["-E"], value: "write" },
      { names: ["-J"], value: "url" }],
    operands: ["url", "joined"],
    cases: [{ option: ["-o"], value: ["hostname*", "proxy*"], reroutes: true }],
    stdin: "shell",
    elsewhere: true,
    examples: { "ssh -i key ops@a.test -t ls -l": ["reads", "host a.test", "run ls", "unknown"] },
  },
  {
    names: ["sshpass"],
    syntax: ["before"],
    switches: ["-e", "-v"],
    values: ["-p", "-d", "-P"],
    options: [{ names: ["-f"], value: "use" }],
    operands: ["command"],
    examples: { "sshpass -p x ls": ["reads", "run ls", "unknown"] },
  },
  {
    names: ["tmux"],
    syntax: ["before"],
    switches: ["-2", "-u"],
    values: ["-L", "-S"],
    options: [
      { names: ["-c"], value: "shell" },
      { names: ["-f"], value: "load", unknown: true },
      { names: ["-V"], does: ["reads"] },
    ],
    subcommands: [
      {
        names: [["list-sessions", "ls"], ["list-windows", "lsw"], ["list-panes", "lsp"], "list-clients", "list-keys",
          ["has-session", "has"], ["capture-pane", "capturep"], ["display-message", "display"],
          ["show-options", "show"]],
        does: ["reads"],
        switches: ["-a", "-p", "-e", "-J", "-g", "-s", "-w", "-v", "-q"],
        values: ["-t", "-F", "-S", "-E"],
        operands: ["text"],
        // `#(…)` in a format runs a command, and a word that ends in `;` starts another tmux command.
        cases: [
          { option: ["-t", "-F", "-S", "-E"], value: ["*#(*", "*;", "*#{E:*", "*#{T:*"], unknown: true },
          { operand: ["*#(*", "*;", "*#{E:*", "*#{T:*"], unknown: true },
        ],
      },
      {
        names: [["new-session", "new"], ["new-window", "neww"], ["split-window", "splitw"], ["send-keys", "send"],
          ["run-shell", "run"], "respawn-pane", "respawn-window", "pipe-pane", ["display-popup", "popup"]],
        switches: ["-d", "-h", "-v", "-A", "-P", "-b", "-k"],
        values: ["-s", "-n", "-t", "-x", "-y", "-F", "-e"],
        options: [{ names: ["-c"], value: "cwd" }],
        operands: ["joined"],
      },
    ],
    examples: {
      "tmux capture-pane -p -t a": ["reads"],
      "tmux ls -F '#(id)'": ["reads", "unknown"],
      "tmux new -d -s a 'ls -l'": ["reads", "run ls", "unknown"],
    },
  },
  {
    names: ["screen"],
    syntax: ["before"],
    switches: ["-d", "-D", "-m", "-L"],
    values: ["-S", "-t", "-c", "-p"],
    operands: ["command"],
    examples: { "screen -dmS a ls": ["reads", "run ls", "unknown"] },
  },
  {
    names: ["script"],
    switches: ["-q", "-e", "-a", "-f"],
    options: [{ names: ["-c", "--command"], value: "shell" }],
    operands: ["write", "command"],
    examples: { "script -qc ls log": ["edits", "write log", "run ls", "unknown"] },
  },
  {
    names: ["at", "batch"],
    values: ["-q", "-t"],
    options: [{ names: ["-f"], value: "load" }],
    operands: ["text..."],
    stdin: "shell",
    examples: { "at now <<< ls": ["reads", "run ls", "unknown"] },
  },
  {
    names: ["nix-shell"],
    values: [["-A", "--attr"], "-I"],
    options: [{ names: ["--run", "--command"], value: "shell" }],
    operands: ["text..."],
    examples: { "nix-shell --run ls": ["reads", "run ls", "unknown"] },
  },
  {
    names: ["nix"],
    subcommands: [
      {
        names: ["develop", "shell"],
        does: [],
        options: [{ names: ["-c", "--command"], value: "command" }],
        operands: ["text..."],
        cases: [{ operandNot: [".", ".#*"], adds: ["executes"] }],
      },
      { names: ["build", "fmt"], does: ["builds"], switches: ["-L", "--no-link"], operands: ["text..."],
        cases: [{ operandNot: [".", ".#*"], adds: ["executes"] }] },
      { names: ["flake"], subcommands: [{ names: ["check", "show", "metadata"], does: ["builds"], switches: ["-L"] }] },
      { names: ["run"], does: ["executes"], operands: ["rest"] },
    ],
    examples: { "nix develop -c ls": ["reads", "run ls"] },
  },
  {
    names: ["direnv"],
    subcommands: [
      { names: ["exec"], does: ["builds"], operands: ["load", "command"] },
      { names: ["status", "version"], does: ["reads"] },
      { names: ["export", "dump"], does: ["reveals"], operands: ["text..."] },
    ],
    examples: { "direnv exec . ls": ["builds", "run ls"], "direnv allow": ["unknown"] },
  },
];

export default specs;
