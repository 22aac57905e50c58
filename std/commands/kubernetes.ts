import type { Case, CommandSpec, OptionSpec, ProgramSpec } from "./spec.js";

const TEXT = ["text..."] as const;
const LISTS = { does: ["queries"], operands: TEXT } as const;
const SENDS = { does: ["sends"], operands: TEXT } as const;
const DESTROYS = { does: ["sends", "destroys"], operands: TEXT } as const;
const NAMESPACE = ["-n", "--namespace"];
const CONTAINER = ["-c", "--container"];
const SECRETS = ["secret", "secrets"].flatMap((name) => [name, `${name}/*`, `${name}.*`, `${name},*`, `*,${name}`,
  `*,${name},*`]);
/** A kubeconfig may name a program that is run to log in. */
const KUBECONFIG: OptionSpec = { names: ["--kubeconfig"], value: "use", unknown: true };
const DRY_RUN: OptionSpec = { names: ["--dry-run"], value: "text", optional: true, dryRun: true };
const ODD_DRY_RUN: Case = { option: ["--dry-run"], valueNot: ["client", "server", "true"], unknown: true };

const KUSTOMIZE: Omit<CommandSpec, "names"> = {
  does: ["reads"],
  otherOptions: "unknown",
  options: [{ names: ["-o", "--output"], value: "write" }],
  operands: ["print"],
  cases: [{ operand: ["*://*", "*@*:*", "*.*/*/*"], unknown: true }],
};

const specs: readonly ProgramSpec[] = [
  {
    names: ["kubectl", "oc"],
    otherOptions: "harmless",
    switches: [["-A", "--all-namespaces"], "--all", "--force", "--insecure-skip-tls-verify"],
    values: [NAMESPACE, "--context", "--cluster", "--user", "--token", "--as", "--as-group", "--as-uid", "--username",
      "--password", "--request-timeout", "--tls-server-name", "--vmodule", "--log-flush-frequency", ["-v", "--v"],
      ["-o", "--output"],
      ["-l", "--selector"], "--field-selector", "--field-manager", "--template"],
    options: [KUBECONFIG, DRY_RUN, { names: ["-s", "--server"], value: "url", unknown: true },
      { names: ["-f", "--filename"], value: "print" }, { names: ["-k", "--kustomize"], value: "print" },
      { names: ["-R", "--recursive"], recursive: true },
      { names: ["--certificate-authority", "--client-certificate", "--client-key"], value: "use" },
      { names: ["--cache-dir", "--profile-output", "--output-directory", "--log-file"], value: "write" },
      { names: ["--profile", "--kuberc"], value: "text", unknown: true }],
    cases: [
      ODD_DRY_RUN,
      { operand: SECRETS, option: ["-o", "--template"], valueNot: ["name", "wide"], adds: ["reveals"] },
      { option: ["-o"], value: ["*file*=*", "*file"], unknown: true },
      { option: ["-f", "-k"], value: ["*://*"], adds: ["fetches"] },
      // From level 8 on, it logs what the server answers.
      { option: ["-v"], valueNot: ["0", "1", "2", "3", "4", "5", "6", "7"], unknown: true },
    ],
    synonyms: [["namespace", "namespaces", "ns"], ["pod", "pods", "po"], ["deployment", "deployments", "deploy"],
      ["service", "services", "svc"], ["secret", "secrets"], ["node", "nodes", "no"], ["configmap", "configmaps", "cm"],
      ["statefulset", "statefulsets", "sts"], ["persistentvolumeclaim", "persistentvolumeclaims", "pvc"]],
    subcommands: [
      { names: ["get"], ...LISTS, values: ["--raw"],
        cases: [{ option: ["--raw"], value: ["*/secrets*"], adds: ["reveals"] },
        { option: ["--raw"], valueNot: ["/healthz", "/readyz", "/livez", "/version", "/metrics"], unknown: true },
        { option: ["-f", "-k"], with: ["-o", "--template"], unknown: true }] },
      // It shows the token in a service account's secret.
      { names: ["describe"], ...LISTS, cases: [{ operand: SECRETS, unknown: true }] },
      { names: ["logs"], ...LISTS, switches: [["-f", "--follow"], ["-p", "--previous"]], values: [CONTAINER] },
      { names: ["top", "explain", "events", "wait", "diff", "version", "cluster-info", "api-resources", "api-versions",
        "status",
        "projects"], ...LISTS, options: [{ names: ["--show-secrets"], adds: ["reveals"] }] },
      { names: ["help", "options", "completion"], does: ["reads"], operands: TEXT },
      { names: ["plugin"], subcommands: [{ names: ["list"], does: ["reads"] }] },
      { names: ["kustomize"], ...KUSTOMIZE },
      { names: ["auth"], subcommands: [{ names: ["can-i", "whoami"], ...LISTS }, { names: ["reconcile"], ...SENDS }] },
      { names: ["whoami"], does: ["queries"], options: [{ names: ["-t", "--show-token"], does: ["reveals"] }] },
      { names: ["extract"], does: ["reveals"], unknown: true },
      {
        names: ["config"],
        subcommands: [
          { names: ["view"], does: ["reads"], options: [{ names: ["--raw", "--flatten"], does: ["reveals"] }] },
          { names: ["current-context", "get-*"], does: ["reads"], operands: TEXT },
        ],
      },
      { names: ["rollout"], subcommands: [{ names: ["status", "history"], ...LISTS },
        { names: ["restart", "undo", "pause", "resume"], ...SENDS }] },
      { names: ["apply"], ...SENDS, options: [{ names: ["--prune", "--force"], adds: ["destroys"] }] },
      { names: ["replace"], ...SENDS, options: [{ names: ["--force"], adds: ["destroys"] }] },
      {
        names: ["create"],
        ...SENDS,
        values: ["--from-literal", "--image"],
        options: [{ names: ["--from-file", "--from-env-file", "--cert", "--key"], value: "print" },
          { names: ["--edit"], unknown: true }],
        cases: [{ option: ["--from-file"], value: ["*=*"], unknown: true }],
        subcommands: [{ names: ["token"], does: ["sends", "reveals"], operands: TEXT },
          { names: ["secret"], ...SENDS }],
      },
      { names: ["patch"], ...SENDS, values: [["-p", "--patch"]],
        options: [{ names: ["--patch-file"], value: "print" }] },
      { names: ["scale", "autoscale", "label", "annotate", "expose", "set", "taint", "cordon", "uncordon",
        "certificate", "new-app",
        "new-project", "start-build"], ...SENDS },
      { names: ["edit"], ...SENDS, unknown: true },
      { names: ["delete", "drain"], ...DESTROYS },
      // What would be a harmless build here runs against a cluster's real data there.
      { names: ["exec", "rsh"], does: ["executes"], elsewhere: true, otherOptions: "unknown", values: [CONTAINER],
        switches: [["-i", "--stdin"], ["-t", "--tty"], ["-q", "--quiet"]], operands: ["text", "command"],
        cases: [{ option: ["-f"], unknown: true }] },
      { names: ["run", "debug"], does: ["sends", "executes"], elsewhere: true,
        values: [CONTAINER, "--image", "--restart", "--target"],
        options: [{ names: ["--env"], value: "env" }], operands: ["text", "command"] },
      { names: ["cp"], remotePaths: true, recursive: true, values: [CONTAINER], operands: ["source", "destination"],
        cases: [{ remote: "destination", adds: ["sends"] }] },
    ],
    examples: {
      "kubectl -n delete get pods -o yaml": ["queries"],
      "kubectl logs -f web": ["queries"],
      "kubectl get secrets": ["queries"],
      "kubectl get Secret x -o yaml": ["queries", "reveals"],
      "kubectl get cm,secrets -ojson": ["queries", "reveals"],
      "kubectl get secretstore -o yaml": ["queries"],
      "kubectl config view --raw": ["reveals"],
      "kubectl apply -f a.yaml": ["sends", "read a.yaml"],
      "kubectl --context=a delete pod list": ["sends", "destroys"],
      "kubectl delete pod a --dry-run=client": ["reads"],
      "kubectl delete pod a --dry-run=none": ["sends", "destroys", "unknown"],
      "kubectl exec a -c b -- git reset --hard": ["executes", "destroys", "run git"],
      "oc whoami -t": ["reveals"],
    },
  },
  {
    names: ["helm"],
    otherOptions: "harmless",
    values: [NAMESPACE, ["--kube-context", "--context"], "--kube-token", "--kube-as-user", "--kube-as-group",
      "--kube-ca-file", "--burst-limit", "--qps", ["-o", "--output"], "--version", "--set", "--set-string",
      "--set-json", "--set-literal", "--username", "--password", "--description"],
    options: [KUBECONFIG, DRY_RUN, { names: ["--kube-apiserver"], value: "url", unknown: true },
      { names: ["-f", "--values"], value: "print" }, { names: ["--repo"], value: "url", adds: ["fetches"] },
      { names: ["--output-dir", "--repository-cache", "--content-cache"], value: "write" },
      { names: ["--post-renderer"], value: "shell", unknown: true },
      { names: ["--set-file", "--registry-config", "--repository-config"], value: "text", unknown: true },
      { names: ["--dependency-update", "--enable-dns"], unknown: true }],
    cases: [ODD_DRY_RUN, { operand: ["*://*"], adds: ["fetches"] },
      { option: ["-f"], value: ["*://*", "*,*"], unknown: true }],
    subcommands: [
      { names: [["list", "ls"], ["history", "hist"], "search", ["show", "inspect"]], ...LISTS },
      // A release's manifest has its Secrets in it.
      { names: ["status"], ...LISTS, options: [{ names: ["--debug"], unknown: true }] },
      { names: ["get"], ...LISTS, cases: [{ operandNot: ["values", "notes", "metadata"], at: 0, unknown: true }] },
      { names: ["template", "lint", "verify", "version", "env", "help", "completion"], does: ["reads"],
        operands: TEXT },
      { names: ["repo", "plugin", ["dependency", "dep", "dependencies"]], subcommands: [
        { names: [["list", "ls"]], does: ["reads"], operands: TEXT },
        { names: ["add", "install", ["update", "up"], "build", ["remove", "rm", "uninstall"]], does: ["installs"],
          operands: TEXT }] },
      { names: ["create"], does: ["edits"], operands: ["write"] },
      { names: ["package"], does: ["builds"], options: [{ names: ["-d", "--destination"], value: "write" }],
        operands: ["read..."] },
      { names: ["install", "upgrade", "rollback", "test", "push"], ...SENDS },
      { names: [["uninstall", "delete", "del", "un"]], ...DESTROYS },
    ],
    examples: {
      "helm list -A": ["queries"],
      "helm template a ./chart -f v.yaml": ["reads", "read v.yaml"],
      "helm get manifest a": ["queries", "unknown"],
      "helm upgrade --install a ./chart": ["sends"],
      "helm del a": ["sends", "destroys"],
    },
  },
  {
    names: ["kustomize"],
    subcommands: [{ names: ["build"], ...KUSTOMIZE }, { names: ["version"], does: ["reads"] }],
    examples: { "kustomize build src": ["reads", "read src"], "kustomize build --enable-exec": ["reads", "unknown"] },
  },
  {
    names: ["kind", "k3d", "minikube", "microk8s", "k3s", "k0s", "colima"],
    values: [["-p", "--profile"], "--name", ["-o", "--output"]],
    switches: ["--all"],
    groups: 1,
    verbs: [
      { names: ["kubectl"], sameAs: "kubectl" },
      { names: ["helm"], sameAs: "helm" },
      { names: ["kubeconfig"], does: ["reveals"], unknown: true },
      { names: ["list", "ls", "status", "version", "ip", "clusters", "nodes"], does: ["queries"] },
      { names: ["delete", "reset"], does: ["destroys"], operands: TEXT },
      { names: ["ssh"], does: [], unknown: true, elsewhere: true, operands: ["joined"] },
      { names: ["create", "start", "stop", "load", "enable", "disable", "service", "rm", "add", "pull", "use"],
        does: [], unknown: true },
    ],
    examples: { "kind get clusters": ["queries"], "kind delete cluster": ["destroys"], "minikube status": ["queries"],
      "minikube kubectl delete ns a": ["sends", "destroys"] },
  },
  {
    names: ["argocd", "flux", "eksctl", "helmfile", "skaffold"],
    values: [NAMESPACE, ["-o", "--output"], "--context", "--cluster", "--region", ["-e", "--environment"]],
    switches: [["-A", "--all-namespaces"]],
    groups: 1,
    verbs: [
      { names: ["list", "get", "history", "logs", "version", "check", "tree", "events"], ...LISTS },
      { names: ["delete", "destroy", "uninstall", "rm"], ...DESTROYS },
      { names: ["generate-token", "create-token", "initial-password"], does: ["reveals"], unknown: true },
      { names: ["sync", "apply", "create", "deploy", "run", "rollback", "reconcile", "suspend", "resume", "scale",
        "upgrade",
        "bootstrap", "set", "add"], ...SENDS, options: [{ names: ["--prune"], adds: ["destroys"] }] },
    ],
    examples: { "argocd app list": ["queries"], "eksctl delete cluster a": ["sends", "destroys"] },
  },
  {
    names: ["stern"],
    ...LISTS,
    switches: ["--no-follow", ["-A", "--all-namespaces"], ["-t", "--timestamps"]],
    values: [NAMESPACE, CONTAINER, ["-s", "--since"], ["-l", "--selector"], "--tail", "--context"],
    examples: { "stern api --no-follow": ["queries"] },
  },
  {
    names: ["istioctl", "nomad", "consul", "etcdctl", "tailscale"],
    values: [NAMESPACE],
    groups: 1,
    verbs: [
      { names: ["status", "list", "members", "health", "services", "nodes", "analyze", "proxy-status", "version"],
        ...LISTS },
      { names: ["del", "delete", "destroy", "purge", "remove", "deregister", "uninstall", "restore"], ...DESTROYS },
      { names: ["stop"], ...SENDS, syntax: ["single-dash"], options: [{ names: ["-purge"], adds: ["destroys"] }] },
      // What these are given may be named like a verb, and what they hold may be a credential.
      { names: ["put", "get", "run", "exec", "lock", "watch", "ssh", "nc", "ping", "serve", "funnel", "cert", "switch",
          "snapshot", "elect", "event", "acl"],
        does: [], unknown: true, operands: TEXT, cases: [{ operand: ["delete", "restore"], does: ["destroys"] }] },
    ],
    examples: { "nomad job status a": ["queries"], "nomad job stop -purge a": ["sends", "destroys"] },
  },
];

export default specs;
