// What the tabs need of the editor's side of the page, and the pieces that they all draw.
import type { Problem } from "../../diagnostics/diagnostic.js";
import type { Snapshot } from "../../editor/snapshot.js";
import type { Place, Preview } from "../worker/machine.js";
import { button, type Child, element, empty, prose, sentence } from "./dom.js";

export interface PolicyActions {
  /** The policy as it is now. */
  snapshot(): Snapshot;
  reveal(place: Place): void;
  /** Adds statements at the end of the policy. */
  append(text: string): void;
  replace(text: string): void;
}

export function placeLink(place: Place, policy: PolicyActions): HTMLElement {
  const label = place.used === undefined ? `line ${place.line}` : `${place.used}:${place.line}`;
  return button("link", label, () => policy.reveal(place));
}

export function problemText({ message, help }: Problem): Child {
  return [element("p", "", sentence(message)), help && element("p", "muted", sentence(help))];
}

export function notCompiled(): HTMLElement {
  return empty("The policy has an error. Fix it to see this.");
}

export function unnamedTarget(preview: Preview | undefined, policy: PolicyActions): Child {
  if (!preview) return undefined;
  const text = element("p", "grow", prose(`This is a preview: the policy does not say \`${preview.statement}\`.`));
  return element(
    "div",
    "banner",
    text,
    button("small", "Add it", () => policy.replace(preview.source)),
  );
}
