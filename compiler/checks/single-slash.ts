import { type Check, deadSeverity, eachRule } from "./check.js";
import { repairGuard } from "./findings/fixes.js";
import { code, show, withContent } from "./findings/spelling.js";
import { patternOf } from "./scene/rules.js";

/** What is at the root of a file system, on Linux, on macOS and among Windows' drives. */
const TOP_DIRECTORY =
  /^\/(Applications|Library|System|Users|Volumes|bin|boot|dev|etc|home|media|mnt|opt|private|proc|root|run|sbin|srv|sys|tmp|usr|var|[c-f])(?:\/|$)/;

export const singleSlash: Check = {
  slug: "single-slash",
  summary: "A path with one leading slash is not absolute.",
  isConclusive: true,
  run: eachRule((rule, scene) => {
    const { isNative, content = "", base } = rule;
    const top = isNative && patternOf(rule, "path") ? TOP_DIRECTORY.exec(content)?.[1] : undefined;
    if (top === undefined || (base === undefined && scene.projectHas(top))) return undefined;
    const meant = withContent(rule, `/${content}`);
    return {
      severity: deadSeverity(rule),
      message: `${show(rule)} misses ${code(`/${top}`)}: a single slash starts at ${base ? code(base) : "the project root"}`,
      help: `an absolute path starts with two slashes: write ${code(meant)}`,
      fix: repairGuard(rule, meant),
    };
  }),
};
