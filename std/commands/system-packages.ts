// Package managers of operating systems.
import type { ProgramSpec } from "./spec.js";

const READS = { does: ["reads"], operands: ["text..."] } as const;
const QUERIES = { does: ["queries"], operands: ["text..."] } as const;
const INSTALLS = { does: ["installs"], operands: ["remote..."] } as const;
const YES = ["-y", "--yes", "--assume-yes"];

const specs: readonly ProgramSpec[] = [
  {
    names: ["brew"],
    otherOptions: "harmless",
    syntax: ["abbreviates"],
    variables: ["HOMEBREW_NO_AUTO_UPDATE", "HOMEBREW_NO_INSTALL_CLEANUP", "HOMEBREW_NO_ENV_HINTS",
      "HOMEBREW_NO_ANALYTICS"],
    options: [
      { names: ["--github"], unknown: true },
    ],
    cases: [
      // A formula is Ruby code, which is run when it is loaded from a file or a URL.
      { operand: ["*.rb", "*://*"], adds: ["executes"] },
    ],
    subcommands: [
      { ...READS, names: [["list", "ls"], "deps", "uses", "leaves", "missing", "desc", "options", "config",
        ["doctor", "dr"], "tap-info", "commands", "formulae", "casks", "shellenv", "help", "log", "cat", "--prefix",
        "--cellar", "--cache", "--caskroom", "--repository", "--repo", "--env"] },
      { ...QUERIES, names: [["info", "abv"], "search", "outdated", "livecheck"] },
      { ...INSTALLS, names: ["install", "reinstall", "upgrade", ["update", "up"], ["link", "ln"], "unlink", "pin",
        "unpin", "untap", "fetch"],
        options: [{ names: ["-n", "--dry-run"], dryRun: true }] },
      {
        ...INSTALLS,
        names: [["uninstall", "remove", "rm"]],
        switches: [["-f", "--force"]],
        options: [{ names: ["--zap"], adds: ["destroys"] }],
      },
      { ...INSTALLS, names: ["cleanup", "autoremove"], options: [{ names: ["-n", "--dry-run"], dryRun: true }] },
      { ...INSTALLS, names: ["tap"], cases: [{ most: 0, without: ["--repair"], does: ["reads"] }] },
      { names: ["services"], does: ["reads"], subcommands: [{ ...READS, names: [["list", "ls"], "info"] }] },
      { names: ["bundle"], does: ["installs"], unknown: true, operands: ["text..."],
        subcommands: [{ names: ["exec"], syntax: ["before"], operands: ["command"] }] },
    ],
    examples: {
      "brew deps --tree jq": ["reads"],
      "brew --prefix jq": ["reads"],
      "brew info --json jq": ["queries"],
      "brew info ./a.rb": ["queries", "executes"],
      "brew rm --zap a": ["installs", "destroys"],
    },
  },
  {
    names: [["apt", "apt-get"], "aptitude", "apt-cache", "apt-mark"],
    switches: [YES, ["-q", "--quiet"], ["-f", "--fix-broken"], ["-a", "--all-versions"], "-n", "--names-only",
      "--installed", "--upgradable", "--install-recommends", "--reinstall", "--purge", "--only-upgrade"],
    values: [["-t", "--target-release"]],
    options: [
      { names: ["-s", "--simulate", "--dry-run"], dryRun: true },
      { names: ["-o", "--option", "-c", "--config-file"], value: "text", unknown: true },
    ],
    variables: ["DEBIAN_FRONTEND"],
    subcommands: [
      { ...READS, names: ["list", "search", "show", "showpkg", "showsrc", "policy", "depends", "rdepends", "madison",
        "pkgnames", "stats", "showhold", "showmanual", "showauto"] },
      {
        ...INSTALLS,
        names: ["install", "reinstall", "remove", "purge", "autoremove", "upgrade", "full-upgrade", "dist-upgrade",
          "build-dep"],
      },
      { ...INSTALLS, names: ["update", "clean", "autoclean"], cases: [{ option: ["-s"], unknown: true }] },
    ],
    examples: {
      "apt list --installed": ["reads"],
      "apt-get install -y jq": ["installs"],
      "apt-get -s remove jq": ["reads"],
    },
  },
  {
    names: ["dpkg", "dpkg-query", "dpkg-deb"],
    values: [["-f", "--showformat"]],
    options: [
      { names: ["-l", "--list", "-L", "--listfiles", "-s", "--status", "-S", "--search", "-W", "--show", "-c",
        "--contents", "-I", "--info", "--get-selections", "--print-architecture", "--compare-versions"],
        does: ["reads"] },
      { names: ["-i", "--install", "-r", "--remove", "-P", "--purge", "--configure"], does: ["installs"] },
      { names: ["--pre-invoke", "--post-invoke"], value: "shell", unknown: true },
    ],
    operands: ["text..."],
    examples: { "dpkg -l jq": ["reads"], "dpkg -i a.deb": ["installs"] },
  },
  {
    names: ["dnf", "yum", "microdnf", "zypper", "apk", "snap", "flatpak", "port", "winget", "choco", "scoop"],
    switches: [[...YES, "--assumeyes"], ["-q", "--quiet"], "--no-cache", "--installed", "--classic"],
    subcommands: [
      {
        ...QUERIES,
        names: ["list", "search", "info", "provides", "repolist", "check-update", "installed", "outdated"],
      },
      {
        ...INSTALLS,
        names: ["install", "add", "reinstall", "update", "upgrade", "refresh", "remove", "erase", "del", "uninstall",
          "autoremove"],
      },
    ],
    examples: { "apk add --no-cache jq": ["installs"], "dnf list --installed": ["queries"] },
  },
  {
    names: ["rpm"],
    switches: ["-a", "-l", "-f", "-p", "-v", "-h"],
    options: [
      { names: ["-q", "--query"], does: ["reads"] },
      { names: ["-i"] },
      { names: ["-U", "--upgrade", "-e", "--erase", "--install"], does: ["installs"] },
    ],
    operands: ["text..."],
    // It expands macros in its arguments, and `%(…)` runs a command.
    cases: [{ option: ["-i"], without: ["-q"], does: ["installs"] }, { operand: ["*%*", "*://*"], unknown: true }],
    examples: { "rpm -qi jq": ["reads"], "rpm -ivh a.rpm": ["installs"] },
  },
  {
    names: ["pacman", "yay", "paru"],
    switches: ["-s", "-i", "-l", "-o", "-e", "-q", "-u", "-y", "-n", "-d", "-t", "--noconfirm", "--needed"],
    options: [
      { names: ["-Q", "--query"], does: ["reads"] },
      { names: ["-S", "--sync"] },
      { names: ["-R", "--remove", "-U", "--upgrade"], does: ["installs"] },
    ],
    operands: ["text..."],
    cases: [
      { option: ["-S"], without: ["-s", "-i"], does: ["installs"] },
      { option: ["-S"], with: ["-y", "-u"], does: ["installs"] },
      { option: ["-S"], with: ["-s", "-i"], without: ["-y", "-u"], does: ["reads"] },
    ],
    examples: { "pacman -Ss jq": ["reads"], "pacman -Syu": ["installs"] },
  },
  {
    names: ["nix-collect-garbage"],
    does: ["destroys"],
    switches: [["-d", "--delete-old"]],
    values: ["--delete-older-than"],
    options: [{ names: ["--dry-run"], dryRun: true }],
    examples: { "nix-collect-garbage -d": ["destroys"], "nix-collect-garbage --dry-run": ["reads"] },
  },
];

export default specs;
