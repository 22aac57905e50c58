import { dependsOnThePast, describeCall } from "../conformance/recordings.js";

/** Claude Code may refuse to overwrite a file that the model has not read, before it looks at any permission. */
const UNREAD = /has not been read yet/;

export const decisionsOf = ({ outcomes }) => outcomes.map(({ decision }) => decision);

/** A line for each call that Claude Code did not decide as `expected` says, which is a list of `{ decision, reason? }`. */
export function differences(calls, outcomes, expected) {
  const recorded = calls.map(({ tool }, at) => ({ tool, decision: outcomes[at].decision }));
  return calls.flatMap((call, at) => {
    const [{ decision: theirs, reply }, { decision: ours, reason = "" }] = [outcomes[at], expected[at]];
    if (theirs === ours || UNREAD.test(reply) || dependsOnThePast(recorded, at, { reason })) return [];
    return `${describeCall(call)}: client ${theirs} (${reply.slice(0, 120)}), not ${ours} ${reason}`;
  });
}
