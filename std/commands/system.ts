// Processes, services, logs and the network, on Linux and wherever the same tools exist.
import type { CommandSpec, ProgramSpec } from "./spec.js";

const READS = { does: ["reads"], otherOptions: "harmless", operands: ["text..."] } as const;
const KILL = {
  syntax: ["single-dash", "numbers"],
  values: [["-s", "--signal"]],
  cases: [{ option: ["-s"], value: ["9", "KILL", "SIGKILL"], means: ["-9", "-KILL"] }],
  operands: ["text..."],
  synonyms: [["-9", "-KILL", "KILL", "-SIGKILL", "SIGKILL"]],
} as const;

/** `ip` takes any start of a word for the whole, so only the listings that are spelled out are approved. */
const IP_OBJECT: CommandSpec = {
  names: [["address", "addr", "a"], ["link", "l"], ["route", "r", "ro"], "rule",
    ["neighbour", "neighbor", "neigh", "n"], "maddr", "tunnel"],
  does: ["reads"],
  subcommands: [{ names: ["show", "list", "ls", "get"], does: ["reads"], operands: ["text..."] }],
};

const specs: readonly ProgramSpec[] = [
  {
    ...READS,
    names: ["uname", "id", "groups", "who", "w", "users", "last", "tty", "uptime", "free", "vmstat", "iostat", "mpstat",
      "df", "lscpu", "lsblk", "lsusb", "lspci", "lsmod", "lsmem", "lsns", "findmnt", "lsb_release", "locale", "getconf",
      "pstree", "netstat", "tput"],
    examples: { "df -h .": ["reads"] },
  },
  { names: ["whoami", "logname"], does: ["reads"], output: "word", examples: { whoami: ["reads"] } },
  { ...READS, names: ["nproc", "pidof"], output: "number", examples: { "nproc --all": ["reads"] } },
  { names: ["pwd"], does: ["reads"], switches: ["-L", "-P"], examples: { "pwd -P": ["reads"] } },
  {
    ...READS,
    names: ["pgrep"],
    output: "number",
    options: [{ names: ["-l", "--list-name", "-a", "--list-full", "-d", "--delimiter"], output: "text" }],
    examples: { "pgrep -fl node": ["reads"] },
  },
  {
    ...READS,
    names: ["ps"],
    values: ["-o", "-O", "-p", "-u", "-U", "-C", "--sort", "--ppid"],
    // BSD's `e` and macOS's `-E` print each process's environment.
    options: [{ names: ["-E"], adds: ["reveals"] }],
    cases: [
      { at: 0, operand: ["e", "ew*", "ea*", "*xe", "*xew*", "*we", "*wew*", "ae*", "*ue*x*"], adds: ["reveals"] },
      { option: ["-o"], value: ["*environ*"], adds: ["reveals"] },
    ],
    examples: { "ps aux": ["reads"], "ps -eo pid,etime": ["reads"], "ps eww 1": ["reveals"] },
  },
  { ...READS, names: ["top"], examples: { "top -l 1": ["reads"] } },
  {
    ...READS,
    names: ["lsof"],
    syntax: ["plus"],
    options: [
      { names: ["-t"], output: "number" },
      { names: ["-i"], value: "text", optional: true },
      { names: ["-D"], unknown: true },
    ],
    examples: { "lsof -nP -iTCP:80": ["reads"] },
  },
  {
    ...READS,
    names: ["ss"],
    syntax: ["abbreviates"],
    options: [
      { names: ["-K", "--kill"], unknown: true },
      { names: ["-D", "--diag"], value: "write" },
      { names: ["-F", "--filter"], value: "print" },
    ],
    examples: { "ss -tlnp": ["reads"], "ss -K": ["reads", "unknown"] },
  },
  {
    names: ["fuser"],
    does: ["reads"],
    switches: ["-v", "-m", "-u"],
    values: ["-n"],
    operands: ["text..."],
    examples: { "fuser 80/tcp": ["reads"] },
  },
  {
    ...KILL,
    names: ["kill"],
    // The process -1 is every process. Before another process, `-1` is a signal.
    cases: [...KILL.cases, { option: ["-1"], most: 0, adds: ["destroys"] },
      { option: ["-1"], with: ["-9", "-s"], adds: ["destroys"] }],
    examples: { "kill -9 1": ["unknown"], "kill -1 12": ["unknown"], "kill -9 -1": ["destroys", "unknown"] },
  },
  { ...KILL, names: ["pkill", "killall"], examples: { "pkill -1 -f a": ["unknown"] } },
  {
    names: ["hostname"],
    does: ["reads"],
    switches: ["-f", "-s", "-d", "-i", "-I", "-A", "--fqdn", "--short"],
    examples: { "hostname -f": ["reads"], "hostname a": ["reads", "unknown"] },
  },
  {
    ...READS,
    names: ["getent"],
    cases: [{ at: 0, operand: ["*shadow"], does: ["reveals"] }],
    examples: { "getent passwd": ["reads"], "getent shadow": ["reveals"] },
  },
  {
    names: ["sysctl"],
    does: ["reads"],
    switches: [["-a", "--all"], "-n", "-N", "-e", "-h", "-b"],
    operands: ["text..."],
    cases: [{ operand: ["*=*"], unknown: true }],
    examples: { "sysctl -n hw.ncpu": ["reads"], "sysctl a=1": ["reads", "unknown"] },
  },
  {
    ...READS,
    names: ["dmesg"],
    syntax: ["abbreviates"],
    switches: ["--color"],
    values: [["-l", "--level"], ["-f", "--facility"]],
    options: [
      {
        names: ["-C", "--clear", "-c", "--read-clear", "-D", "--console-off", "-E", "--console-on", "-n",
          "--console-level"],
        unknown: true,
      },
      { names: ["-F", "--file", "-K", "--kmsg-file"], value: "print" },
    ],
    examples: { "dmesg -T": ["reads"], "dmesg -C": ["reads", "unknown"] },
  },
  {
    ...READS,
    names: ["journalctl"],
    syntax: ["abbreviates", "numbers"],
    switches: ["--user", "--system"],
    values: [["-u", "--unit"], ["-S", "--since"], ["-U", "--until"], ["-o", "--output"], ["-p", "--priority"],
      ["-g", "--grep"], "-t", ["-c", "--cursor"]],
    options: [
      { names: ["--vacuum-size", "--vacuum-time", "--vacuum-files"], value: "text", does: ["destroys"] },
      { names: ["--cursor-file"], value: "write" },
      { names: ["--rotate", "--flush", "--sync", "--relinquish-var", "--smart-relinquish-var", "--setup-keys",
        "--update-catalog", "--image"],
        unknown: true },
    ],
    examples: { "journalctl -u a -f": ["reads"], "journalctl --vacuum-time=1s": ["destroys"] },
  },
  {
    names: ["systemctl"],
    switches: ["--user", "--system", "--now", ["-f", "--force"], ["-q", "--quiet"], ["-a", "--all"], ["-l", "--full"],
      "--no-pager", "--no-legend", "--plain", "--value", "--reverse"],
    values: [["-t", "--type"], ["-p", "--property"], ["-n", "--lines"], ["-o", "--output"], "--state"],
    options: [{ names: ["-H", "--host"], value: "url", unknown: true }, { names: ["-M", "--machine"], value: "text",
      unknown: true },
      { names: ["--failed"] }],
    cases: [{ option: ["--failed"], most: 0, does: ["reads"] }],
    subcommands: [
      { names: ["show-environment"], does: ["reveals"] },
      { names: ["status", "show", "cat", "is-*", "list-*", "get-default"], does: ["reads"], operands: ["text..."] },
      { names: ["clean"], does: ["destroys"], operands: ["text..."] },
    ],
    examples: { "systemctl --user status a": ["reads"], "systemctl restart a": ["unknown"] },
  },
  {
    names: ["service"],
    options: [{ names: ["--status-all"], does: ["reads"] }],
    does: ["reads"],
    operands: ["text", "text"],
    cases: [{ at: 1, operandNot: ["status"], unknown: true }, { operand: ["*/*"], unknown: true }],
    examples: { "service a status": ["reads"], "service a stop": ["reads", "unknown"] },
  },
  {
    names: ["hostnamectl", "timedatectl", "localectl", "loginctl", "resolvectl", "networkctl"],
    does: ["reads"],
    switches: ["--no-pager"],
    subcommands: [{ names: ["status", "show", "list", "list-*", "show-*"], does: ["reads"], operands: ["text..."] }],
    examples: { "timedatectl status": ["reads"] },
  },
  {
    names: ["crontab"],
    values: ["-u"],
    options: [{ names: ["-l"], does: ["reads"] }, { names: ["-r"], does: ["destroys"] }],
    operands: ["read"],
    cases: [{ fewest: 1, unknown: true }],
    examples: { "crontab -l": ["reads"], "crontab -r": ["destroys"] },
  },
  {
    names: ["ip"],
    syntax: ["single-dash", "before"],
    switches: ["-4", "-6", "-br", "-brief", "-c", "-color", "-d", "-details", "-j", "-json", "-o", "-oneline", "-p",
      "-pretty", "-s", "-stats"],
    subcommands: [
      IP_OBJECT,
      {
        ...IP_OBJECT,
        names: ["netns"],
        subcommands: [
          { names: ["list"], does: ["reads"] },
          { names: ["exec"], syntax: ["before"], operands: ["text", "command"] },
        ],
      },
    ],
    examples: {
      "ip -4 addr": ["reads"],
      "ip route show table all": ["reads"],
      "ip link set a down": ["unknown"],
    },
  },
  {
    names: ["ifconfig"],
    does: ["reads"],
    switches: ["-a", "-l", "-v"],
    operands: ["text"],
    examples: { "ifconfig en0": ["reads"] },
  },
  { names: ["arp"], does: ["reads"], switches: ["-a", "-n"], operands: ["text"], examples: { "arp -an": ["reads"] } },
  {
    names: ["route"],
    does: ["reads"],
    switches: ["-n"],
    subcommands: [{ names: ["get"], does: ["reads"], operands: ["text"] }],
    examples: { "route -n get default": ["reads"] },
  },
  {
    names: ["iptables", "ip6tables"],
    switches: ["-n", "-v", "--line-numbers"],
    values: [["-t", "--table"]],
    options: [
      { names: ["-L", "--list", "-S", "--list-rules"], does: ["reads"] },
      { names: ["-F", "--flush"], does: ["destroys"] },
    ],
    operands: ["text"],
    examples: { "iptables -nL": ["reads"], "iptables -F": ["destroys"] },
  },
  {
    names: ["userdel", "deluser", "groupdel"],
    does: ["destroys"],
    operands: ["text..."],
    examples: { "userdel ops": ["destroys"] },
  },
  {
    names: ["nvidia-smi"],
    does: ["reads"],
    syntax: ["single-dash"],
    switches: ["-L", "-q"],
    values: ["--query-gpu", "--format", "-i"],
    examples: { "nvidia-smi -L": ["reads"] },
  },
  {
    names: ["nm", "objdump", "readelf", "size", "otool", "c++filt"],
    does: ["reads"],
    switches: "aCdDghlLnrsStTuvVWx".split("").map((letter) => `-${letter}`)
      .concat("--demangle", "--defined-only", "--no-show-raw-insn", "--disassemble"),
    operands: ["print..."],
    cases: [{ operand: ["@*"], unknown: true }],
    examples: { "nm -g a": ["reads", "read a"] },
  },
  { names: ["uuidgen"], does: ["reads"], switches: ["-r", "-t"], output: "word", examples: { uuidgen: ["reads"] } },
];

export default specs;
