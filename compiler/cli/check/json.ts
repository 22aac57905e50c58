import { printJson } from "../output.js";
import { countOf, type Report } from "./report.js";

export function writeJson({ ok, diagnostics, files, fixed }: Report): void {
  printJson({
    ok,
    errors: countOf("error", diagnostics),
    warnings: countOf("warning", diagnostics),
    infos: countOf("info", diagnostics),
    files: files.map(({ file }) => file),
    diagnostics,
    fixed: fixed.map(({ code, file, line, fix }) => ({ code, file, line, title: fix.title })),
  });
}
