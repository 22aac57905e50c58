// The policies that the page's menu offers. Each keeps its own edits, so that opening one never loses another.
import { isRecord } from "../../../runtime/call.js";
import type { Snapshot } from "../../editor/snapshot.js";
import { DEFAULT_TRIAL } from "../trial.js";
import { type Draft, readDraft, recall, remember } from "./drafts.js";
import { EXAMPLES } from "./examples.js";

export interface Entry {
  readonly id: string;
  readonly title: string;
  readonly group: "Yours" | "Examples";
  readonly original: Draft;
  /** Commands to offer. */
  readonly samples: readonly string[];
}

/** A policy from a link, from imported settings, or with edits to a file that has since changed. */
interface Added {
  readonly title: string;
  readonly original: Draft;
}

const PROJECT = "project";
const PROJECT_SAMPLES = ["git status && git push --force", "cat .env", "rm -rf src"] as const;

export class Library {
  private readonly added: Added[];
  private readonly drafts = new Map<string, Draft>();

  constructor(private readonly project: Snapshot | undefined) {
    this.added = recallAdded();
    if (project) this.followProject(project);
  }

  get entries(): Entry[] {
    const own = (id: string, { title, original }: Added): Entry => ({
      id,
      title,
      group: "Yours",
      original,
      samples: [],
    });
    const trial = { ...DEFAULT_TRIAL, bash: PROJECT_SAMPLES[0] };
    const project = this.project && own(PROJECT, { title: "This project", original: { policy: this.project, trial } });
    return [
      ...(project ? [{ ...project, samples: PROJECT_SAMPLES }] : []),
      ...this.added.map((added, at) => own(`added-${at}`, added)),
      ...EXAMPLES.map((example): Entry => ({ ...example, group: "Examples" })),
    ];
  }

  /** The one that was open last, or else the first. */
  get current(): Entry {
    return this.find(recall("current"));
  }

  find(id: unknown): Entry {
    const { entries } = this;
    return entries.find((entry) => entry.id === id) ?? (entries[0] as Entry);
  }

  /** Only the text and the form are the reader's. The other files are always as they are now. */
  draftOf({ id, original }: Entry): Draft {
    const kept = this.drafts.get(id) ?? readDraft(recall(`draft.${id}`));
    return kept ? { policy: { ...original.policy, source: kept.policy.source }, trial: kept.trial } : original;
  }

  /** False if it will not outlast a reload. */
  keep({ id }: Entry, draft: Draft): boolean {
    this.drafts.set(id, draft);
    return remember("current", id) && remember(`draft.${id}`, draft);
  }

  /** Adding the same thing twice gives the same entry, unless that one has been changed. */
  add(name: string, original: Draft): Entry {
    // Another tab may have added some.
    this.added.push(...recallAdded().slice(this.added.length));
    const isSame = (draft: Draft) => JSON.stringify(draft) === JSON.stringify(original);
    const known = this.entries.find((it) => it.id.startsWith("added-") && isSame(this.draftOf(it)));
    if (known) return known;
    const count = this.added.filter(({ title }) => title.startsWith(name)).length;
    this.added.push({ title: count === 0 ? name : `${name} ${count + 1}`, original });
    remember("added", this.added);
    return this.find(`added-${this.added.length - 1}`);
  }

  /** Once the file has changed on disk, the page shows the file, and edits to the old text get an entry of their own. */
  private followProject(project: Snapshot): void {
    const before = recall("project");
    if (before === project.source) return;
    const kept = readDraft(recall(`draft.${PROJECT}`));
    if (kept && ![before, project.source].includes(kept.policy.source)) this.add("Earlier edits", kept);
    const entry = this.find(PROJECT);
    this.keep(entry, { policy: project, trial: kept?.trial ?? entry.original.trial });
    remember("project", project.source);
  }
}

function recallAdded(): Added[] {
  const kept = recall("added");
  return (Array.isArray(kept) ? kept : []).filter(isRecord).flatMap(({ title, original: value }) => {
    const original = readDraft(value);
    return original ? { title: String(title), original } : [];
  });
}
