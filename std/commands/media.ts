// Programs that inspect and convert pictures, sound, video and documents.
import type { ProgramSpec } from "./spec.js";

/** `http://…`, `concat:…`, `text:…` and `@list` name something else than one file. */
const NO_PLAIN_FILE = { operand: ["*:*", "@*", "|*"], unknown: true } as const;

const specs: readonly ProgramSpec[] = [
  {
    names: ["ffprobe"],
    does: ["reads"],
    syntax: ["single-dash"],
    switches: ["-hide_banner", "-pretty", "-show_format", "-show_streams", "-show_chapters", "-count_frames"],
    values: [["-v", "-loglevel"], ["-of", "-print_format"], "-select_streams", "-show_entries"],
    operands: ["read"],
    cases: [NO_PLAIN_FILE],
    examples: { "ffprobe -v error -show_format a.mp4": ["reads", "read a.mp4"] },
  },
  {
    names: ["identify"],
    does: ["reads"],
    syntax: ["single-dash"],
    switches: ["-verbose", "-ping"],
    values: ["-format"],
    operands: ["read..."],
    cases: [NO_PLAIN_FILE, { option: ["-format"], value: ["@*"], unknown: true }],
    examples: { "identify -format %w a.png": ["reads", "read a.png"] },
  },
  {
    names: ["sips"],
    options: [{ names: ["-g", "--getProperty"], value: "text", does: ["reads"] }],
    operands: ["read..."],
    examples: { "sips -g pixelWidth a.png": ["reads", "read a.png"] },
  },
  {
    names: ["pdfinfo", "pdffonts", "mediainfo"],
    does: ["reads"],
    operands: ["read"],
    cases: [NO_PLAIN_FILE],
    examples: { "pdfinfo a.pdf": ["reads", "read a.pdf"] },
  },
];

export default specs;
