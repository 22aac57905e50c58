// Starts the page, and joins its parts: the menu of policies, the editor and the tabs.
import { DEFAULT_TRIAL } from "../trial.js";
import { showClaims } from "./claims-tab.js";
import { Compiler } from "./compiler.js";
import { byId, connectTabs, copy, element, fill, notify } from "./dom.js";
import { type Draft, draftInFragment, fragmentFor, LINK_PREFIX, readDraft, recall, remember } from "./drafts.js";
import { POLICY_PATH } from "./examples.js";
import { ExportsTab } from "./exports-tab.js";
import { connectImportTab } from "./import-tab.js";
import { type Entry, Library } from "./library.js";
import { PolicyPane } from "./policy-pane.js";
import { TryTab } from "./try-tab.js";

/** Problems wait for a pause in the typing, so that half a word is not called an error. */
const PAUSE_MILLISECONDS = 200;

async function start(): Promise<void> {
  const compiler = new Compiler();
  const [project, targets = []] = await Promise.all([fetchProject(), compiler.ask("targets")]);
  const library = new Library(project);
  let entry = library.current;
  let pause: ReturnType<typeof setTimeout> | undefined;
  let isKept = true;

  const pane: PolicyPane = new PolicyPane(entry.original.policy, compiler, {
    onChange() {
      keep();
      clearTimeout(pause);
      pause = setTimeout(refresh, PAUSE_MILLISECONDS);
    },
    onClaims: (claims) => showClaims(claims, pane),
  });
  const tryTab = new TryTab(compiler, pane, targets, keep);
  const exportsTab = new ExportsTab(compiler, pane, targets);
  const draft = (): Draft => ({ policy: pane.snapshot(), trial: tryTab.trial });

  function keep(): void {
    const wasKept = isKept;
    isKept = library.keep(entry, draft());
    if (wasKept && !isKept) notify("The browser has no storage for this text, so a reload will lose it.");
    byId("reset").hidden = pane.snapshot().source === entry.original.policy.source;
    // A link in the address would bring back the text as it was.
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  }

  function refresh(): void {
    void Promise.all([tryTab.decide(), pane.check(), exportsTab.refresh()]);
  }

  function open(chosen: Entry): void {
    entry = chosen;
    const { policy, trial } = library.draftOf(entry);
    pane.open(policy);
    tryTab.open(trial, entry.samples);
    drawMenu(library.entries, entry);
    keep();
    refresh();
  }

  async function openLink(): Promise<boolean> {
    if (!location.hash.startsWith(LINK_PREFIX)) return false;
    const linked = await draftInFragment(location.hash);
    if (linked) open(library.add("From a link", linked));
    else notify("That link is damaged or cut short, so it was not opened.");
    return linked !== undefined;
  }

  async function share(): Promise<void> {
    history.replaceState(null, "", await fragmentFor(draft()));
    await copy(location.href, "Copied a link that holds the policy and the call.", "The link is in the address bar.");
  }

  const selectTab = connectTabs(byId("tabs"), (tab) => {
    for (const panel of byId("results").querySelectorAll<HTMLElement>(":scope > [role=tabpanel]")) {
      panel.hidden = panel.id !== tab.getAttribute("aria-controls");
    }
    void exportsTab.refresh();
  });
  connectImportTab((source, scope) => {
    const policy = { path: POLICY_PATH, scope, source, files: {} };
    open(library.add("Imported settings", { policy, trial: { ...DEFAULT_TRIAL, bash: tryTab.trial.bash } }));
    selectTab(byId("try-tab"));
    byId("try-tab").focus();
  });
  const menu = byId<HTMLSelectElement>("menu");
  menu.addEventListener("change", () => open(library.find(menu.value)));
  byId("reset").addEventListener("click", () => pane.replace(entry.original.policy.source));
  byId("share").addEventListener("click", () => void share());
  addEventListener("hashchange", () => void openLink());
  if (!(await openLink())) open(entry);
}

/** The policy that `permc playground` serves. A static host has none. */
async function fetchProject() {
  const response = await fetch("project.json");
  if (response.ok) return readDraft({ policy: await response.json() })?.policy;
  if (response.status === 500) notify(`The project's policy was not loaded: ${await response.text()}`);
  return undefined;
}

function drawMenu(entries: readonly Entry[], current: Entry): void {
  const groups = [...new Set(entries.map(({ group }) => group))].map((label) => {
    const members = entries.filter(({ group }) => group === label);
    const options = members.map(({ id, title }) => new Option(title, id, false, id === current.id));
    return Object.assign(element("optgroup", "", options), { label });
  });
  fill(byId("menu"), groups);
  byId<HTMLSelectElement>("menu").value = current.id;
}

/** The page follows the system until the reader chooses. */
function connectTheme(): void {
  const { dataset } = document.documentElement;
  const kept = recall("theme");
  if (typeof kept === "string") dataset["theme"] = kept;
  byId("theme").addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    dataset["theme"] = (dataset["theme"] ?? system) === "dark" ? "light" : "dark";
    remember("theme", dataset["theme"]);
  });
}

addEventListener("unhandledrejection", ({ reason }) =>
  notify(reason instanceof Error ? reason.message : String(reason)),
);
connectTheme();
if (location.protocol === "file:") fill(byId("status"), "A browser runs this page only from a web server.");
else void start();
