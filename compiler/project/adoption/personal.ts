// What `init` does with saved approvals: they become a personal policy, from which the safe ones may go on to the team's.
import { join } from "node:path";
import { nodeHost } from "../../../runtime/node.js";
import type { Compiled } from "../../compile.js";
import { hasErrors } from "../../diagnostics/diagnostic.js";
import { settingsPath } from "../../targets/claude/places.js";
import { readSettingsFile } from "../../targets/claude/settings/file.js";
import { planBuild } from "../build/plan.js";
import type { FileChange, Snapshot } from "../build/write-files.js";
import { importSettings } from "../import/index.js";
import { writeOutline } from "../tidy/layout.js";
import { type Answered, applyEdits, type Chooser, makeOffer, makeOffers } from "../tidy/offers.js";
import { entriesOf, keyOf } from "../tidy/outline.js";
import { nativeOf, type Revision, revisionOf, type Tidied, tidy } from "../tidy/tidy.js";
import { LOCAL_POLICY, withoutApprovals } from "./adopt.js";
import { readIfPresent } from "./outcome.js";
import { holdsSecret, triage } from "./triage.js";

export interface Personal {
  /** The team's policy, with the approvals that were shared. */
  readonly team: Revision;
  /** Absent if no rule is left for it. */
  readonly compiled?: Compiled;
  /** How many approvals there were, and how many of them stay in the settings because they hold a secret. */
  readonly approvals: number;
  readonly secrets: number;
  readonly dropped: Tidied["dropped"];
  readonly offers: readonly Answered[];
  readonly changes: readonly FileChange[];
  readonly basis: readonly Snapshot[];
  /** Why the approvals were all left where they are. */
  readonly obstacle?: string;
}

const HEADER = `# Your own approvals. Keep this out of git. After a change: permc build ${LOCAL_POLICY}\n\n`;

/** Undefined if there are no approvals. It reads files and writes none. */
export async function planPersonal(root: string, team: Revision, choose: Chooser): Promise<Personal | undefined> {
  const path = join(root, LOCAL_POLICY);
  const saved = readIfPresent(settingsPath("local", root, nodeHost));
  const local = readSettingsFile(saved.text, { file: saved.file, source: "local" });
  const approvals = local.rules.filter(({ effect }) => effect === "allow").map(({ native }) => native);
  const taken = approvals.filter((native) => !holdsSecret(native));
  const counts = { approvals: approvals.length, secrets: approvals.length - taken.length };
  const untouched = { ...counts, team, dropped: [], offers: [], changes: [], basis: [] };
  const leave = (obstacle: string) => ({ ...untouched, obstacle });
  if (local.diagnostics.some(({ code }) => code === "voided-file" || code === "duplicate-key"))
    return leave("the file has an error, which `permc check` shows");
  if (taken.length === 0) return approvals.length > 0 ? untouched : undefined;
  if (nodeHost.exists(path)) return leave(`${LOCAL_POLICY} already exists; \`permc adopt\` moves new approvals`);

  const text = JSON.stringify({ permissions: { allow: taken } });
  const { source, diagnostics } = importSettings(text, nodeHost, { scope: "local", path: saved.file });
  const imported = hasErrors(diagnostics) ? undefined : revisionOf(HEADER + source, path);
  if (!imported) return leave("they do not all fit a policy, as `permc import` shows");

  const tidied = tidy(imported);
  const own = await makeOffers(tidied, choose, team.compiled);
  const shared = await offerSharing(own.revision, own.offers, team, choose);
  const { compiled, source: policy } = shared.personal;
  const done = { ...counts, team: shared.team, dropped: tidied.dropped, offers: [...own.offers, ...shared.offers] };
  const basis = [{ path: saved.file, text: saved.text }];
  if (compiled.policy.rules.length === 0) return { ...done, basis, changes: [withoutApprovals(new Set(taken), saved)] };
  const build = planBuild(compiled, { owned: { permissions: { allow: taken } } });
  if (hasErrors(build.diagnostics)) return leave(build.diagnostics[0]?.message ?? "");
  return {
    ...done,
    compiled,
    changes: [{ path, text: policy }, ...build.changes],
    basis: [...basis, { path, text: "" }, ...build.basis],
  };
}

/** Only what `adopt` would move is offered: nothing secret, personal, risky or for one occasion. */
async function offerSharing(personal: Revision, earlier: readonly Answered[], team: Revision, choose: Chooser) {
  const offered = new Set(earlier.flatMap(({ removed }) => removed.map(keyOf)));
  const entries = entriesOf(personal.outline).filter((it) => !offered.has(keyOf(it)));
  const { table, root } = team.compiled;
  const natives = entries.map((it) => nativeOf(it, personal));
  const reasons = triage(natives, { table, root, isShared: true });
  const edits = entries.flatMap((entry, at) => (reasons[at] ? [] : [{ removed: [], added: [entry] }]));
  const made = await makeOffer("share", edits, team, choose);
  if (!made?.offer.isAccepted) return { personal, team, offers: made ? [made.offer] : [] };
  const rest = writeOutline(applyEdits(personal.outline, [{ removed: made.offer.added }]));
  return { personal: revisionOf(rest, personal.path) ?? personal, team: tidy(made.revision), offers: [made.offer] };
}
