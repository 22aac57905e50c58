/** How Claude Code words a refusal that it announces in no other way. Other errors are about the input. */
const REFUSED = /denied|deny rule|hook error|no such tool|refusing to write|block(?:Reads|Writes)Outside/i;
/** `Agent` looks at its deny rules only once it is running. */
const REFUSED_WHILE_RUNNING = /permission rule/;

/** Works out Claude Code's decision on each call from what a session shows. The first sign counts. */
export class Witness {
  #decisions = new Map();
  #replies = new Map();

  /** Hooks that fire only for a tool that was let run. */
  hooks() {
    const note = async ({ tool_use_id: id, error }) => {
      this.#note(id, REFUSED_WHILE_RUNNING.test(error ?? "") ? "deny" : "allow");
      return {};
    };
    return { PostToolUse: [{ hooks: [note] }], PostToolUseFailure: [{ hooks: [note] }] };
  }

  asked(id) {
    this.#note(id, "ask");
  }

  saw({ type, subtype, tool_use_id: id, message }) {
    if (subtype === "permission_denied") this.#note(id, "deny");
    if (type !== "user" || !Array.isArray(message.content)) return;
    for (const block of message.content) if (block.type === "tool_result") this.#sawResult(block);
  }

  /** `reply` is what the model was told. Undefined until the call is over. */
  outcome(id) {
    return this.#replies.has(id) ? { decision: this.#decisions.get(id), reply: this.#replies.get(id) } : undefined;
  }

  #sawResult({ tool_use_id: id, content, is_error: failed }) {
    const reply = typeof content === "string" ? content : JSON.stringify(content);
    this.#replies.set(id, reply);
    if (failed) this.#note(id, REFUSED.test(reply) ? "deny" : "invalid");
    else this.#note(id, "allow");
  }

  #note(id, decision) {
    if (!this.#decisions.has(id)) this.#decisions.set(id, decision);
  }
}
