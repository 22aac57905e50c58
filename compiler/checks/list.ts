import { allowInBypass } from "./allow-in-bypass.js";
import { alreadyReadOnly } from "./already-read-only.js";
import type { Check } from "./check.js";
import { DEAD_RULE_CHECKS } from "./dead-guards.js";
import { deadWaiver } from "./dead-waiver.js";
import { duplicateKey } from "./duplicate-key.js";
import { duplicateRule } from "./duplicate-rule.js";
import { gluedStar } from "./glued-star.js";
import { hookUntrusted } from "./hook-untrusted.js";
import { hooksDisabled } from "./hooks-disabled.js";
import { ignoredSetting } from "./ignored-setting.js";
import { invalidSetting } from "./invalid-setting.js";
import { leakyAsk } from "./leaky-ask.js";
import { leakyDeny } from "./leaky-deny.js";
import { neverBypassed } from "./never-bypassed.js";
import { runsAnything } from "./runs-anything.js";
import { secretInRule } from "./secret-in-rule.js";
import { shadowedAllow } from "./shadowed-allow.js";
import { staleComment } from "./stale-comment.js";
import { subsumedRule } from "./subsumed-rule.js";
import { unknownCheck } from "./unknown-check.js";
import { unknownKey } from "./unknown-key.js";
import { unmatchableCommand } from "./unmatchable-command.js";
import { voidedFile } from "./voided-file.js";

/** In the order of reporting: files and keys, rules that do nothing, rules that do something else, then the untidy. */
const OF_SOURCES: readonly Check[] = [
  voidedFile,
  invalidSetting,
  duplicateKey,
  unknownKey,
  ignoredSetting,
  hooksDisabled,
  hookUntrusted,
  ...DEAD_RULE_CHECKS,
  unmatchableCommand,
  secretInRule,
  allowInBypass,
  neverBypassed,
  leakyDeny,
  leakyAsk,
  runsAnything,
  gluedStar,
  shadowedAllow,
  deadWaiver,
  duplicateRule,
  subsumedRule,
  alreadyReadOnly,
  staleComment,
];

export const CHECKS: readonly Check[] = [...OF_SOURCES, unknownCheck(OF_SOURCES)];
