import { isRecord } from "../../runtime/call.js";

/** JSON with one rule or one prefix a line, so that a committed table has small diffs. */
export function tableText(table: object): string {
  return `${write(JSON.parse(JSON.stringify(table)), "")}\n`;
}

function write(value: unknown, indent: string): string {
  const inner = `${indent}  `;
  if (Array.isArray(value) && value.length > 1 && value.some(isRecord)) {
    return `[\n${value.map((item) => inner + JSON.stringify(item)).join(",\n")}\n${indent}]`;
  }
  if (!isRecord(value) || Object.keys(value).length === 0) return JSON.stringify(value);
  const lines = Object.entries(value).map(([key, item]) => `${inner}${JSON.stringify(key)}: ${write(item, inner)}`);
  return `{\n${lines.join(",\n")}\n${indent}}`;
}
