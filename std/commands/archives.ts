// Archives and compression. Extracting is never approved, as the archive alone says which files are written.
import type { ProgramSpec } from "./spec.js";

const specs: readonly ProgramSpec[] = [
  {
    names: [["tar", "gtar", "bsdtar"]],
    does: ["reads"],
    syntax: ["bare-letters", "abbreviates"],
    switches: [["-z", "--gzip"], ["-j", "--bzip2"], ["-J", "--xz"], "--zstd", ["-a", "--auto-compress"],
      ["-v", "--verbose"], "-p", "-k", "-m", "--wildcards", "--same-owner", "--numeric-owner", "--exclude-vcs",
      "--xattrs", "--totals", "--checkpoint"],
    values: ["--strip-components", "--owner", "--group", "--mtime", "--sort", "--format"],
    options: [
      { names: ["-f", "--file"], value: "read", ignoresCwd: true },
      { names: ["-t", "--list"], roles: { source: "text" } },
      { names: ["-c", "--create"], optionRoles: { "-f": "write" }, recursive: true },
      { names: ["-r", "--append", "-u", "--update"], optionRoles: { "-f": "write" }, recursive: true },
      { names: ["--delete"], roles: { source: "text" }, optionRoles: { "-f": "write" } },
      { names: ["-x", "--extract", "--get"] },
      { names: ["-O", "--to-stdout"] },
      { names: ["-C", "--directory"], value: "cwd" },
      { names: ["--exclude"], value: "exclude" },
      { names: ["-X", "--exclude-from"], value: "use" },
      { names: ["-T", "--files-from", "--add-file"], value: "print", unknown: true },
      { names: ["--remove-files", "--recursive-unlink"], adds: ["destroys"] },
      { names: ["-I", "--use-compress-program", "--to-command", "-F", "--info-script", "--new-volume-script",
        "--rsh-command"],
        value: "shell", unknown: true },
    ],
    operands: ["source..."],
    cases: [
      { option: ["-x"], without: ["-O"], does: ["edits"], roles: { source: "write" }, defaultOperand: ".", unknown: true },
      { option: ["-O"], most: 0, unknown: true },
      // An archive on standard output prints all that goes into it.
      { option: ["-c"], without: ["-f"], roles: { source: "print" } },
      { option: ["-f"], with: ["-c"], value: ["-", "/dev/*"], roles: { source: "print" } },
      // Each `-C` holds for the operands after it, and `host:file` is on another machine.
      { option: ["-C"], with: ["-c", "-r"], fewest: 2, unknown: true },
      { option: ["-f"], value: ["*:*"], unknown: true },
    ],
    excludes: { option: "--exclude=", style: "tar" },
    examples: {
      "tar tvf a.tar": ["reads", "read a.tar"],
      "tar czf build/a.tgz src": ["edits", "read src", "write build/a.tgz"],
      "tar -xf a.tar -C build": ["edits", "read a.tar", "write build", "unknown"],
      "tar -tf a.tar --checkpoint-action=exec=id": ["reads", "read a.tar", "unknown"],
    },
  },
  {
    names: ["zip"],
    does: ["edits"],
    syntax: ["numbers"],
    switches: [["-q", "--quiet"], "-v", "-j", "-u", "-y", "-X"],
    options: [
      { names: ["-x", "--exclude"], value: "exclude", list: true },
      { names: ["-i", "--include"], value: "text", list: true },
      { names: ["-r", "--recurse-paths"], recursive: true },
      { names: ["-m", "--move"], roles: { source: "delete" } },
      { names: ["--unzip-command"], value: "shell", unknown: true },
    ],
    operands: ["write", "source..."],
    cases: [{ operand: ["-", "/dev/*"], at: 0, roles: { source: "print" } }],
    excludes: { option: "--exclude=", style: "zip" },
    examples: { "zip -r a.zip src -x a b -q": ["edits", "write a.zip", "read src"] },
  },
  {
    names: ["unzip"],
    does: ["edits"],
    switches: ["-o", "-q", "-n", "-j", "-a", "-1", "-x"],
    values: ["-P"],
    options: [
      { names: ["-l", "-t", "-v", "-z", "-Z"], does: ["reads"] },
      { names: ["-p", "-c"], does: ["reads"], roles: { text: "print" } },
      { names: ["-d"], value: "write" },
    ],
    operands: ["read", "text..."],
    // After the archive, `-l` is the name of a member, and other members beside it are extracted.
    cases: [{ without: ["-l", "-t", "-v", "-Z", "-p"], unknown: true }, { fewest: 2, without: ["-p"], unknown: true },
      { option: ["-p"], most: 1, unknown: true }],
    examples: {
      "unzip -l a.zip": ["reads", "read a.zip"],
      "unzip -d build a.zip": ["edits", "read a.zip", "write build", "unknown"],
    },
  },
  {
    names: ["zipinfo"],
    does: ["reads"],
    otherOptions: "harmless",
    operands: ["read", "text..."],
    examples: { "zipinfo -1 a.zip": ["reads", "read a.zip"] },
  },
  {
    names: [["7z", "7za", "7zr", "7zz"], "unrar"],
    syntax: ["single-dash"],
    switches: ["-slt", "-ba", "-y", "-r"],
    subcommands: [
      { names: ["l", "t"], does: ["reads"], operands: ["read", "text..."] },
      { names: ["a", "u"], does: ["edits"], operands: ["write", "source..."], recursive: true, defaultOperand: ".",
        cases: [{ operand: ["@*"], unknown: true }] },
      { names: ["x", "e"], does: ["edits"], unknown: true, operands: ["read", "write..."] },
      { names: ["d", "rn"], does: ["edits"], operands: ["write", "text..."] },
    ],
    examples: { "7z l a.7z": ["reads", "read a.7z"], "7z a a.7z src": ["edits", "write a.7z", "read src"] },
  },
  {
    // Each replaces its files with others of nearly the same name.
    names: ["gzip", "gunzip", "pigz", "bzip2", "bunzip2", "xz", "unxz", "lzma", "zstd", "unzstd", "brotli"],
    does: ["reads"],
    syntax: ["numbers"],
    switches: [["-d", "--decompress"], ["-k", "--keep"], ["-f", "--force"], ["-v", "--verbose"], ["-q", "--quiet"],
      "-n", "--best", "--fast"],
    options: [
      { names: ["-c", "--stdout"], roles: { write: "print" } },
      { names: ["-t", "--test", "-l", "--list"], roles: { write: "read" } },
      { names: ["-r", "--recursive"], recursive: true, unknown: true },
      { names: ["-o"], value: "destination", unknown: true },
    ],
    operands: ["write..."],
    examples: {
      "gzip -9 a": ["edits", "write a"],
      "gzip -dc a.gz": ["reads", "read a.gz"],
      "gzip -t a.gz": ["reads", "read a.gz"],
    },
  },
  {
    names: ["xzcat", "zstdcat", "lz4cat"],
    does: ["reads"],
    operands: ["print..."],
    examples: { "xzcat a.xz": ["reads", "read a.xz"] },
  },
];

export default specs;
