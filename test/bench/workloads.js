/*
 * Rules and calls by number. Rule `n` matches the calls made for `n` and no others, so every answer is known without
 * asking an engine. A serial number in each call keeps it from ever repeating.
 */
export const ROOT = "/home/dev/app";

const PROGRAMS = ["npm run", "cargo", "docker compose", "kubectl", "make", "gh", "terraform", "pnpm", "go", "gradle"];
const WORDS = ["build", "test", "deploy", "lint", "sync", "report", "migrate"];
const MISS_SHARE = 0.25;

const word = (n) => `${WORDS[n % WORDS.length]}-${n}-x`;
const program = (n) => PROGRAMS[Math.floor(n / 10) % PROGRAMS.length];
const effectOf = (n) => (n % 10 === 0 ? "deny" : n % 10 === 1 ? "ask" : "allow");
const shapeOf = (n, shapes) => shapes[n % shapes.length];

export const bashCall = (command) => ({ tool: "Bash", input: { command } });

/** Only the shape that every rival can express. */
export const prefixes = {
  subject: "bash",
  pattern: (n) => `${program(n)} ${word(n)} *`,
  native: (pattern) => `Bash(${pattern})`,
  call: (n, serial) => bashCall(`${program(n)} ${word(n)} --jobs 4 target-${serial}`),
};

/** Two commands with a quoted argument, a redirect and a pipe: a line that needs a real parser. */
export const lines = {
  ...prefixes,
  call: (n, serial) => bashCall(`${program(n)} ${word(n)} --name "run ${serial}" 2>&1 | tail -n 20`),
};

export const commands = {
  ...prefixes,
  pattern: (n) => `${program(n)} ${shapeOf(n, [`${word(n)} *`, `${word(n)} --jobs *`, `* ${word(n)} *`])}`,
  call: (n, serial) => bashCall(`${program(n)} ${shapeOf(n, ["", "", "-v "])}${word(n)} --jobs 4 target-${serial}`),
};

export const paths = {
  subject: "edit",
  pattern: (n) => shapeOf(n, [`./packages/${word(n)}/**`, `./services/${word(n)}/**/*.ts`, `*.${word(n)}`]),
  native: (pattern) => `Edit(${pattern.replace(/^\.\//, "/")})`,
  call(n, serial) {
    const name = `src/part-${serial % 50}/file-${serial}`;
    const path = shapeOf(n, [`packages/${word(n)}/${name}.ts`, `services/${word(n)}/${name}.ts`, `${name}.${word(n)}`]);
    return { tool: "Edit", input: { file_path: `${ROOT}/${path}` } };
  },
};

export const hosts = {
  subject: "fetch",
  pattern: (n) => `${shapeOf(n, ["api", "*", "cdn-*"])}.${word(n)}.example`,
  native: (pattern) => `WebFetch(domain:${pattern})`,
  call: (n, serial) => ({
    tool: "WebFetch",
    input: { url: `https://${shapeOf(n, ["api", `h${serial}`, `cdn-${serial}`])}.${word(n)}.example/page/${serial}` },
  }),
};

export const mcpTools = {
  subject: "tool",
  pattern: (n) => `mcp__server${Math.floor(n / 20)}__${word(n)}_*`,
  native: (pattern) => pattern,
  call: (n, serial) => ({ tool: `mcp__server${Math.floor(n / 20)}__${word(n)}_${serial}`, input: {} }),
};

export function rulesOf(kind, count) {
  return Array.from({ length: count }, (_, n) => ({ kind, effect: effectOf(n), pattern: kind.pattern(n) }));
}

/** Mostly commands, as real settings are. */
export function mixedRules(count) {
  const tenth = Math.floor(count / 10);
  const others = [...rulesOf(paths, 2 * tenth), ...rulesOf(hosts, tenth), ...rulesOf(mcpTools, tenth)];
  return [...rulesOf(commands, count - others.length), ...others];
}

export function policyOf(rules) {
  return rules.map(({ kind, effect, pattern }) => `${effect} ${kind.subject} "${pattern}"\n`).join("");
}

export function settingsOf(rules) {
  const permissions = { allow: [], ask: [], deny: [] };
  for (const { kind, effect, pattern } of rules) permissions[effect].push(kind.native(pattern));
  return { permissions };
}

/** Each call of the result gives a new case. They spread evenly over the rules, and a share of them match none. */
export function casesOf(kind, count, missShare = MISS_SHARE) {
  let serial = 0;
  return () => {
    // Multiples of the golden ratio cover the range evenly in any run of them, so short batches are alike.
    const n = Math.floor((((++serial * (Math.sqrt(5) - 1)) / 2) % 1) * (count / (1 - missShare)));
    return { call: kind.call(n, serial), expected: n < count ? effectOf(n) : "ask" };
  };
}
