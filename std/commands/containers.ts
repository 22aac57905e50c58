import type { Case, CommandSpec, OptionSpec, ProgramSpec } from "./spec.js";

const TEXT = ["text..."] as const;
const FORCE = ["-f", "--force"];
const ENV_FILE: OptionSpec = { names: ["--env-file", "--env-from-file"], value: "use" };
const LISTS = { does: ["queries"], operands: TEXT } as const;
/** A container's variables come from `.env`. */
const INSPECTS = { ...LISTS, values: [["-f", "--format"]], options: [{ names: ["--showsecret"], adds: ["reveals"] }],
  cases: [{ option: ["-f"], value: ["*.Env*"], adds: ["reveals"] }] } as const;
const LOSES = { does: ["destroys"], switches: [FORCE, ["-a", "--all"], ["-v", "--volumes"]], operands: TEXT } as const;

/** The options of `run`, `create` and `exec`, which end at the image or container. */
const IN_CONTAINER = {
  syntax: ["before"],
  elsewhere: true,
  otherOptions: "unknown",
  switches: [["-d", "--detach"], ["-i", "--interactive"], ["-t", "--tty"], ["-T", "--no-TTY", "--no-tty"],
    ["-q", "--quiet"],
    ["-P", "--publish-all", "--service-ports"], "--rm", "--init", "--read-only", "--build", "--no-deps",
    "--remove-orphans"],
  values: [["-u", "--user"], ["-w", "--workdir"], ["-p", "--publish"], ["-l", "--label"], ["-m", "--memory"],
    ["-h", "--hostname"],
    ["--network", "--net"], "--name", "--platform", "--cpus", "--gpus", "--add-host", "--cap-drop",
    "--restart", "--pull", "--index", "--shm-size", "--tmpfs", "--ulimit", "--expose", "--link", "--dns"],
  options: [ENV_FILE, { names: ["-e", "--env"], value: "env" }, { names: ["--privileged"], unknown: true },
    { names: ["-v", "--volume"], value: "paths" }, { names: ["--mount"], value: "paths", unknown: true },
    { names: ["--entrypoint"], value: "shell", unknown: true },
    { names: ["--volumes-from", "--cap-add", "--device", "--security-opt", "--pid", "--ipc", "--userns"],
      value: "text", unknown: true }],
  cases: [{ option: ["-v"], value: ["/*", ".*", "~*"], unknown: true },
    { option: ["--network"], value: ["host"], unknown: true }],
} as const satisfies Omit<CommandSpec, "names">;

const REMOTE_CONTEXT: Case = { operand: ["*://*", "*@*:*", "github.com/*"], adds: ["executes"] };
const COMPOSE_SUMMARIES = ["-q", "--quiet", "--services", "--volumes", "--networks", "--profiles", "--images",
  "--hash"];

const COMPOSE: CommandSpec = {
  names: ["compose"],
  syntax: ["before"],
  variables: ["COMPOSE_PROJECT_NAME", "COMPOSE_PROFILES"],
  values: [["-p", "--project-name"], "--profile", "--progress", "--ansi", "--parallel"],
  options: [{ names: ["-f", "--file"], value: "load" }, { names: ["--project-directory"], value: "load" }, ENV_FILE,
    { names: ["--dry-run"], dryRun: true }, { names: ["--podman-path", "--podman-args", "--podman-run-args", "-H",
      "--host"],
      value: "text", unknown: true }],
  cases: [{ option: ["-f"], value: ["-", "*://*", "*@*:*"], unknown: true }],
  subcommands: [
    { names: ["ps", "ls", "logs", "images", "top", "port", "events", "stats", "version", "volumes"], ...LISTS },
    // The whole configuration has the values from .env filled in.
    { names: [["config", "convert"]], does: ["reads"], switches: COMPOSE_SUMMARIES, operands: TEXT,
      options: [{ names: ["-o", "--output"], value: "write" }, { names: ["--environment"], adds: ["reveals"] }],
      cases: [{ without: COMPOSE_SUMMARIES, unknown: true }, { without: COMPOSE_SUMMARIES, optionRoles: { "--env-file": "print" } }] },
    { names: ["up", "build", "create", "start", "stop", "restart", "pause", "unpause", "pull", "kill", "watch"],
      does: ["builds"], operands: TEXT,
      options: [{ names: ["-V", "--renew-anon-volumes"], adds: ["destroys"] }, { names: ["--push"], adds: ["sends"] },
        { names: ["--ssh", "-y", "--yes"], unknown: true }] },
    { names: ["down", "rm"], does: ["builds"], values: [["-t", "--timeout"]], operands: TEXT,
      options: [{ names: ["-v", "--volumes", "--volume"], does: ["destroys"] }, { names: ["--dry-run"], dryRun: true },
        { names: ["--rmi"], value: "text", unknown: true }] },
    { names: ["exec", "run"], does: ["builds"], ...IN_CONTAINER, operands: ["image"] },
    { names: ["push", "publish"], does: ["sends"], operands: TEXT },
  ],
};

/** `docker GROUP NAME` for each `docker NAME`. */
function regrouped(...names: string[]): CommandSpec[] {
  return names.map((name) => ({ names: [name], sameAs: `docker ${name}` }));
}

const specs: readonly ProgramSpec[] = [
  {
    names: ["docker", "podman", "nerdctl"],
    syntax: ["before"],
    otherOptions: "harmless",
    variables: ["DOCKER_BUILDKIT", "BUILDKIT_PROGRESS", "DOCKER_DEFAULT_PLATFORM", "DOCKER_CLI_HINTS"],
    switches: [["-D", "--debug"], "--tls", "--tlsverify"],
    values: [["-c", "--context", "--connection"], ["-l", "--log-level"], ["-n", "--namespace"]],
    options: [{ names: ["-H", "--host", "--url"], value: "url", unknown: true },
      { names: ["--tlscacert", "--tlscert", "--tlskey", "--identity"], value: "use" },
      { names: ["--config", "--runtime", "--conmon", "--hooks-dir", "--root", "--runroot", "--tmpdir", "--module",
        "--storage-opt",
        "--network-cmd-path", "--cni-path", "--address", "--out"], value: "text", unknown: true }],
    cases: [{ option: ["-c"], valueNot: ["default", "desktop-linux", "colima", "orbstack", "rootless"],
      unknown: true }],
    subcommands: [
      { names: ["inspect"], ...INSPECTS },
      { names: ["ps", "images", "logs", "info", "version", "stats", "top", "port", "diff", "history",
        "events",
        "search", "wait"], ...LISTS },
      { names: ["help"], does: ["reads"], operands: TEXT },
      { names: ["run", "create"], does: ["executes"], ...IN_CONTAINER, operands: ["image"] },
      { names: ["exec"], does: ["queries"], ...IN_CONTAINER, operands: ["text", "command"] },
      {
        names: ["build"],
        does: ["builds"],
        otherOptions: "unknown",
        switches: [["-q", "--quiet"], "--no-cache", "--pull", "--load", "--rm", "--force-rm", "--check"],
        values: [["-t", "--tag"], "--build-arg", "--target", "--platform", "--progress", "--label", "--cache-from",
          "--provenance"],
        options: [{ names: ["-f", "--file"], value: "load" },
          { names: ["--iidfile", "--metadata-file"], value: "write" },
          { names: ["--push"], adds: ["sends"], actsAs: "docker push" }],
        operands: ["load"],
        cases: [REMOTE_CONTEXT, { operand: ["-"], unknown: true }, { option: ["-f"], value: ["-"], unknown: true }],
      },
      { names: ["pull"], does: ["installs"], values: ["--platform"], operands: ["text"] },
      { names: ["push"], does: ["sends"], operands: TEXT },
      { names: ["tag"], does: ["edits"], operands: TEXT },
      { names: ["save", "export"], does: ["queries"], options: [{ names: ["-o", "--output"], value: "write" }],
        operands: TEXT },
      { names: ["cp"], remotePaths: true, recursive: true, operands: ["source", "destination"] },
      { names: ["start", "stop", "restart", "kill", "pause", "unpause"], operands: TEXT },
      { names: ["rm"], ...LOSES },
      { names: ["rmi"], options: [{ names: FORCE, does: ["destroys"] }, { names: ["-a", "--all"], does: ["destroys"] }],
        operands: TEXT },
      {
        names: ["container"],
        subcommands: [{ names: ["ls", "list", "ps", "logs", "stats", "top", "port", "diff"], ...LISTS },
          { names: ["inspect"], ...INSPECTS },
          ...regrouped("run", "create", "exec", "rm", "kill", "stop", "cp"), { names: ["remove"], sameAs: "docker rm" },
          { names: ["prune"], ...LOSES }],
      },
      {
        names: ["image"],
        subcommands: [{ names: ["ls", "list", "inspect", "history"], ...LISTS },
          ...regrouped("build", "push", "pull", "tag", "save"),
          { names: ["rm", "remove"], sameAs: "docker rmi" }, { names: ["prune"], ...LOSES }],
      },
      {
        names: ["buildx", "builder"],
        subcommands: [{ names: ["ls", "du", "version", "inspect"], ...LISTS,
          options: [{ names: ["--bootstrap"], unknown: true }] },
          { names: ["build", "b"], sameAs: "docker build" }, { names: ["prune"], ...LOSES },
          { names: ["imagetools"], subcommands: [{ names: ["inspect"], ...LISTS }] }],
      },
      {
        names: ["volume", "system", "network", "context", "plugin", "manifest", "node", "service", "stack", "config",
          "secret", "pod", "machine"],
        subcommands: [
          { names: [["ls", "list"], "inspect", "ps", "logs", "df", "info", "events", "show", "services"], ...LISTS,
            options: [{ names: ["--showsecret"], adds: ["reveals"] }] },
          { names: [["rm", "remove"], "prune", "reset", "down"], ...LOSES },
          { names: ["deploy", "push", "scale", "rollback"], does: ["sends"], unknown: true },
        ],
      },
      { names: ["swarm"], subcommands: [{ names: ["join-token", "unlock-key"], does: ["reveals"], operands: TEXT },
        { names: ["leave"], ...LOSES }] },
      COMPOSE,
    ],
    examples: {
      "docker ps -a --format '{{.Names}}'": ["queries"],
      "docker logs -f web": ["queries"],
      "docker -H tcp://x.test:2375 container rm web": ["destroys", "host x.test", "unknown"],
      "docker rm -fv web": ["destroys"],
      "podman volume rm data": ["destroys"],
      "docker build -t app .": ["builds"],
      "docker buildx build --push -t app .": ["builds", "sends"],
      "docker run --rm -v /:/host alpine": ["executes", "unknown"],
      "docker compose --env-file .env up -d": ["builds"],
      "docker compose down": ["builds"],
      "docker compose -f compose.yml down -v": ["destroys"],
      "docker compose config": ["reads", "unknown"],
      "docker compose config -q": ["reads"],
    },
  },
  { names: ["docker-compose"], sameAs: "docker compose", examples: { "docker-compose down -v": ["destroys"] } },
  { names: ["podman-compose"], sameAs: "podman compose", examples: { "podman-compose ps": ["queries"] } },
  { names: ["desktop", "osxkeychain", "secretservice", "pass", "wincred", "ecr-login", "gcloud", "gcr"]
    .map((store) => `docker-credential-${store}`),
    subcommands: [{ names: ["get"], does: ["reveals"] }],
    examples: { "docker-credential-desktop get": ["reveals"] } },
];

export default specs;
