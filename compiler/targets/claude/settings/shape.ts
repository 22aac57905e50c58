import type { Node } from "jsonc-parser";

/** What a JSON value has to look like. It gives the places where `node`, which is called `name`, does not. */
export type Shape = (node: Node, name: string) => Fault[];

/** A reason for Claude Code to reject a file. */
export interface Fault {
  /** A noun phrase, such as "a comment". */
  readonly cause: string;
  readonly help: string;
  readonly at: Pick<Node, "offset" | "length">;
}

/** An object's members. Of two with one key the later counts, as in `JSON.parse`. */
export function members(node: Node | undefined): Map<string, Node> {
  const pairs = node?.type === "object" ? (node.children ?? []).map((property) => property.children ?? []) : [];
  return new Map(pairs.flatMap(([key, value]) => (key && value ? [[String(key.value), value] as const] : [])));
}

export function shape(wanted: string, fits: (node: Node) => boolean): Shape {
  return (at, name) => (fits(at) ? [] : [{ cause: `a wrong value for \`${name}\``, help: `make it ${wanted}`, at }]);
}

export const ANYTHING: Shape = () => [];
export const TEXT = shape("a string", ({ type }) => type === "string");
export const BOOLEAN = shape("`true` or `false`, without quotes", ({ type }) => type === "boolean");
export const LIST = shape("a list", ({ type }) => type === "array");
export const OBJECT = shape("an object", ({ type }) => type === "object");
export const NUMBER = number("a number", () => true);

export function number(wanted: string, fits: (value: number) => boolean): Shape {
  return shape(wanted, ({ value }) => typeof value === "number" && fits(value));
}

export function oneOf(...values: readonly string[]): Shape {
  const quoted = values.map((value) => `\`"${value}"\``).join(", ");
  return shape(values.length > 1 ? `one of ${quoted}` : quoted, ({ value }) => values.includes(value as string));
}

/** Fits if either does, and otherwise has the faults of `usual`. */
export function either(usual: Shape, other: Shape): Shape {
  return (node, name) => (other(node, name).length === 0 ? [] : usual(node, name));
}

export function listOf(item: Shape): Shape {
  return (node, name) =>
    node.type === "array"
      ? (node.children ?? []).flatMap((child, at) => item(child, `${name}[${at}]`))
      : LIST(node, name);
}

export function mapOf(shapeOf: (key: string) => Shape): Shape {
  return (node, name) =>
    node.type === "object"
      ? [...members(node)].flatMap(([key, value]) => shapeOf(key)(value, name ? `${name}.${key}` : key))
      : OBJECT(node, name);
}

/** An object. Each key of `groups` lists the names that share a shape; a name that ends in `!` is required. */
export function fields(groups: Readonly<Record<string, Shape>>): Shape {
  const named = Object.entries(groups).flatMap(([names, it]) => names.split(/\s+/).map((key) => [key, it] as const));
  const shapes = new Map(named.map(([key, it]) => [key.replace("!", ""), it]));
  const required = named.flatMap(([key]) => (key.endsWith("!") ? [key.slice(0, -1)] : []));
  const present = mapOf((key) => shapes.get(key) ?? ANYTHING);
  return (at, name) => {
    const missing = required.filter((key) => at.type === "object" && !members(at).has(key));
    const absences = missing.map((key) => ({ cause: `the missing \`${name}.${key}\``, help: "add it", at }));
    return [...absences, ...present(at, name)];
  };
}
