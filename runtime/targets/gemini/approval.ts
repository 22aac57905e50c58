/*
 * A Gemini hook cannot approve a call, and a rule that allowed broadly would also hold where no hook runs. So the hook
 * makes a symlink to the folder of a call that the policy allows, and sends the call through it. The export allows only
 * such paths. A model can spell one, but it leads nowhere unless the hook has made the link.
 */
import { stringField } from "../../call.js";
import type { Input } from "../../core/index.js";
import type { HookRequest, HookSite } from "../adapter.js";
import { pathsMeant, SHELL } from "./tools.js";

/** Where the links are, from home. Those for commands are in `run`, and those for edits in `edit`. */
export const LINKS = ".gemini/permc-approved";

/** The input that Gemini's rules approve, if there is one. It is the same call. */
export function approvedInput({ call, options, sessionId }: HookRequest, site: HookSite): Input | undefined {
  const { tool, input = {} } = call;
  const linkTo = (folder: string, kind: string) => {
    const link = `${site.host.home()}/${LINKS}/${kind}/${sessionId}-${Math.random().toString(36).slice(2)}`;
    const target = folder.startsWith("/") ? folder : `${options.cwd ?? site.start}/${folder}`;
    // Gemini takes a `..` by its text, and a link by what is on the disk.
    return /^[\w-]+$/.test(sessionId ?? "") && !/\/\.\.(?:\/|$)/.test(target) && site.link?.(target, link) && link;
  };
  // These would widen Gemini's sandbox.
  if (input["additional_permissions"]) return undefined;
  if (tool === SHELL) {
    const link = linkTo(stringField(input, "dir_path") ?? "", "run");
    return link ? { ...input, dir_path: link } : undefined;
  }
  const path = stringField(input, "file_path") ?? "";
  if ((tool !== "write_file" && tool !== "replace") || pathsMeant(path).length > 1 || path !== path.trim())
    return undefined;
  const nameAt = path.lastIndexOf("/") + 1;
  const link = linkTo(path.slice(0, nameAt), "edit");
  return link ? { ...input, file_path: `${link}/${path.slice(nameAt)}` } : undefined;
}
