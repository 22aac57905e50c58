import { type Forms, hasNoOperands, only } from "./form.js";

/** These would point Docker or Podman at another daemon, or at another file. */
const DOCKER_CONNECTION =
  /^(?:-[a-zA-Z]*[Hcr]|--(?:host|context|config|tls(?:cacert|cert|key)|url|connection|remote|identity|module|out)(?:=|$))/;
const isLocalDocker = (texts: readonly string[]) => !texts.some((text) => DOCKER_CONNECTION.test(text));

/** Commands that report on the machine. */
export const SYSTEM: Forms = {
  "cal, free, groups, id, locale, nproc, uname, uptime": {},
  arch: only(/^(?:-h|--help)?$/),
  "whoami, ip addr, claude -h, claude --help": only(/^$/),
  "node -v, node --version, python --version, python3 --version": only(/^$/),
  ifconfig: only(/^(?:[a-zA-Z]\S*)?$/),
  date: {
    flags: {
      switches: "-u -I -R --debug --help --rfc-email --universal --utc --version",
      values: "-d -r --date --reference --rfc-3339",
      shorthand: /^--iso-8601=(?!-)/,
    },
    // Any other operand sets the clock.
    accepts: (_, operands) => operands.every((operand) => operand.startsWith("+")),
  },
  hostname: {
    flags: {
      switches: `-a -d -f -h -i -s -A -I -V --alias --all-fqdns --all-ip-addresses --domain --fqdn --help --ip-address
        --long --short --version`,
    },
    accepts: (texts, operands) => hasNoOperands(texts, operands) && !texts.some((text) => /^--$|^-\w\w/.test(text)),
  },
  ps: {
    flags: {
      switches: `-a -c -d -e -f -j -l -m -w -y -A -F -H -L -N -T -V --deselect --forest --headers --help --info
        --no-headers --version`,
      values: "-g -n -p -q -s -t -u -C -G -U --pid --quick-pid --sid --sort --tty --user",
      numbers: "--width",
      end: "never",
    },
    accepts: hidesEnvironments,
  },
  pgrep: {
    flags: {
      switches: `-a -c -f -i -l -n -o -v -w -x -L -V --count --exact --full --help --ignore-case --inverse --lightweight
        --list-full --list-name --logpidfile --newest --oldest --version`,
      values: `-d -g -r -s -t -u -F -G -O -P -U --delimiter --euid --group --ns --nslist --older --parent --pgroup
        --pidfile --runstates --session --terminal --uid`,
    },
  },
  lsof: {
    flags: {
      switches: "-a -b -g -h -i -l -n -o -r -s -t -v -x -C -E -F -H -K -L -N -O -P -Q -R -S -T -U -V -X",
      values: "-c -d -e -k -p -u -A",
      end: "never",
    },
    accepts: (texts) => !texts.some((text, at) => text.startsWith("+m") || namesHost(text, texts[at - 1])),
  },
  netstat: { flags: { switches: "-a -g -i -l -m -n -r -s -v -L", values: "-f -I" } },
  ss: {
    flags: {
      switches: `-0 -4 -6 -a -b -d -e -h -i -l -m -n -o -p -s -t -u -w -x -z -E -H -M -O -S -V -Z --all --bpf --cgroup
        --context --contexts --dccp --events --extended --help --inet-sockopt --info --ipv4 --ipv6 --listening --memory
        --mptcp --no-header --numeric --oneline --options --packet --processes --raw --sctp --summary --tcp --tipc
        --tipcinfo --tos --udp --unix --version --vsock`,
      values: "-f -A --family --query --socket",
    },
    accepts: (_, filter) => !/[a-z]/i.test(filter.join(" ").replaceAll(SOCKET_FILTER_WORD, "")),
  },
  "docker ps, docker images": { accepts: isLocalDocker },
  "docker logs": {
    flags: { switches: "-f -t --details --follow --timestamps", values: "-n --since --tail --until" },
    accepts: isLocalDocker,
  },
  "docker inspect": { flags: { switches: "-s --size", values: "-f --format --type" }, accepts: isLocalDocker },
};

/** Any other word in a filter of `ss` would be looked up as a host name. */
const SOCKET_FILTER_WORD =
  /\b(?:(?:state|exclude|dev) \S+|[sd]port(?: (?:[=!<>]+|eq|ne|[gl][et]))? :\w+|[sd]port|src|dst|and|or|not|eq|ne|[gl][et])\b/g;

/** BSD's `e` shows each process's environment, and `-e` turns into it unless the other flags are clearly System V's. */
function hidesEnvironments(texts: readonly string[]): boolean {
  if (texts.some((text) => !text.startsWith("-") && /e/i.test(text))) return false;
  return (
    !texts.some((text) => /^-\w*e/.test(text)) || texts.every((text) => /^(?:-[acdefjlmwAFHLT]+|--forest)$/.test(text))
  );
}

function namesHost(text: string, previous = ""): boolean {
  return /^-\w*i$/.test(previous) && /@[^:@]*[a-z]/i.test(text);
}
