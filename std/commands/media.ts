// Programs that inspect, convert and typeset pictures, sound, video and documents.
import type { ProgramSpec } from "./spec.js";

/** `http://…`, `concat:…`, `text:…` and `@list` name something else than one file. */
const NO_PLAIN_FILE = { operand: ["*:*", "@*", "|*"], unknown: true } as const;

/** TeX runs an operand that has a backslash, and latexmk hands its arguments to a shell. */
const TEX_CODE = ["*\\*", "*^^*", "*&*", "*$*", "*`*", '*"*', "*|*", "*;*"];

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
  {
    names: ["latexmk", "pdflatex", "xelatex", "lualatex"],
    does: ["builds"],
    syntax: ["single-dash"],
    switches: ["-pdf", "-pdfxe", "-pdflua", "-c", "-C", "-f", "-g", "-cd", "-quiet", "-silent", "-halt-on-error",
      "-file-line-error", "-no-shell-escape"],
    values: ["-interaction", "-synctex"],
    options: [{ names: ["-output-directory", "-outdir"], value: "write" }, { names: ["-shell-escape"], adds: ["executes"] },
      { names: ["-xelatex", "-lualatex"], value: "shell", optional: true }],
    operands: ["load"],
    stdin: "code",
    cases: [{ operand: TEX_CODE, unknown: true }, { option: ["-outdir"], value: TEX_CODE, unknown: true },
      { option: ["-interaction", "-synctex"], valueNot: ["nonstopmode", "batchmode", "1"], unknown: true },
      { option: ["-xelatex"], value: ["*"], unknown: true }],
    examples: {
      "latexmk -xelatex -interaction=nonstopmode -outdir=build a.tex": ["builds", "write build"],
      "latexmk -lualatex=ls a.tex": ["builds", "run ls", "unknown"],
      "pdflatex --shell-escape a.tex": ["builds", "executes"],
      "pdflatex '\\input a.tex'": ["builds", "unknown"],
    },
  },
  {
    names: ["typst"],
    subcommands: [{ names: [["compile", "c"]], does: ["builds"], values: [["-f", "--format"], "--input", "--pages", "--ppi"],
      options: [{ names: ["--root", "--font-path"], value: "load" }], operands: ["load", "write"], stdin: "code" },
      { names: ["fonts"], does: ["reads"] }],
    examples: { "typst compile a.typ a.pdf": ["builds", "write a.pdf"] },
  },
  {
    names: ["quarto"],
    subcommands: [{ names: ["render"], does: ["builds"], switches: ["--execute", "--quiet"], values: [["-t", "--to"]],
      // A format may be a Lua program.
      operands: ["load..."], cases: [{ option: ["-t"], value: ["*.*"], unknown: true }] },
      { names: ["publish"], does: ["sends"], operands: ["text..."] }],
    examples: { "quarto render a.qmd --to html": ["builds"], "quarto publish gh-pages": ["sends"] },
  },
  {
    names: ["pandoc"],
    does: ["builds"],
    switches: [["-s", "--standalone"], "--toc"],
    values: [["-f", "--from"], ["-t", "--to"], "--wrap"],
    options: [{ names: ["-o", "--output"], value: "write" }],
    operands: ["print..."],
    // A format may be a Lua program, and a document on its input may include any file.
    cases: [NO_PLAIN_FILE, { option: ["-f", "-t"], value: ["*.*"], unknown: true }],
    stdin: "code",
    examples: { "pandoc a.md -o a.html": ["builds", "read a.md", "write a.html"], "pandoc -t a.lua": ["builds", "unknown"] },
  },
  {
    names: ["dot"],
    does: ["builds"],
    values: ["-T"],
    options: [{ names: ["-o"], value: "write" }],
    operands: ["print..."],
    cases: [{ operandNot: ["*.dot", "*.gv"], unknown: true }],
    examples: { "dot -Tsvg a.dot -o a.svg": ["builds", "read a.dot", "write a.svg"] },
  },
];

export default specs;
