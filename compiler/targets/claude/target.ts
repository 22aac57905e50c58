import { dirname, join } from "node:path";
import type { Target } from "../target.js";
import { settingsPath } from "./places.js";

export const claude: Target = {
  name: "claude",
  title: "Claude Code",
  markers: [".claude/settings.json", ".claude/settings.local.json", "CLAUDE.md"],
  transcripts: {
    folder: (host) => join(dirname(settingsPath("user", "", host)), "projects"),
    // Its transcripts have no header. `replay` takes any file that no other target claims for one.
    open: () => undefined,
  },
};
