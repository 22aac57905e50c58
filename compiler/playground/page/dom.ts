// Builds the page's elements. Text only ever becomes text nodes, so nothing that is typed or pasted can be markup.
import { escapeControls } from "../../text.js";

export type Child = Node | string | false | null | undefined | readonly Child[];

/** `classes` are separated by spaces. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  classes: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  fill(made, children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren();
  for (const node of nodesOf(children)) parent.append(node);
}

function nodesOf(child: Child): (Node | string)[] {
  if (typeof child === "string") return [visible(child)];
  if (child instanceof Node) return [child];
  return child ? child.flatMap(nodesOf) : [];
}

/** Characters that cannot be seen, or that reorder their neighbours, are spelled out. */
function visible(text: string): string {
  return text.replaceAll(/[^\n\t]+/g, escapeControls);
}

export function button(classes: string, label: Child, onClick: () => unknown): HTMLButtonElement {
  const made = element("button", classes, label);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as Type;
}

/** A message of the compiler's, with what it has in backticks set as code. */
export function prose(text: string): Child {
  return text.split(/`([^`]+)`/).map((piece, at) => (at % 2 === 0 ? piece : element("code", "", piece)));
}

/** A message as a sentence: the compiler's start in lowercase and have no full stop. */
export function sentence(text: string): Child {
  return prose(text.replace(/^[a-z](?=[a-z']*[ ,])/, (first) => first.toUpperCase()).replace(/(?<![.?!…])$/, "."));
}

export function empty(...children: Child[]): HTMLElement {
  return element("p", "empty", children);
}

const MOST_ITEMS = 200;

/** A list that stays quick to draw, however many items there are. */
export function list<Item>(classes: string, items: readonly Item[], draw: (item: Item) => HTMLElement): HTMLElement {
  const more = items.length - MOST_ITEMS;
  return element(
    "ul",
    classes,
    items.slice(0, MOST_ITEMS).map(draw),
    more > 0 && element("li", "more", `and ${more} more`),
  );
}

const NOTICE_MILLISECONDS = 5000;
let noticeTimer: ReturnType<typeof setTimeout> | undefined;

/** A short message at the foot of the page, which a screen reader speaks. */
export function notify(text: string): void {
  fill(byId("notice"), text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => fill(byId("notice")), NOTICE_MILLISECONDS);
}

/** A browser keeps the clipboard from a page on plain HTTP, and from one whose reader has refused it. */
export async function copy(text: string, done: string, refused = "The browser did not allow copying."): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify(done);
  } catch {
    notify(refused);
  }
}

/** Makes the buttons of a `tablist` act as tabs: one stop for Tab, and the arrow keys move between them. */
export function connectTabs(tablist: HTMLElement, onSelect: (tab: HTMLElement) => void): (tab: HTMLElement) => void {
  const tabs = () => [...tablist.querySelectorAll<HTMLElement>("[role=tab]")];
  const select = (chosen: HTMLElement) => {
    for (const tab of tabs()) {
      tab.setAttribute("aria-selected", String(tab === chosen));
      tab.tabIndex = tab === chosen ? 0 : -1;
    }
    onSelect(chosen);
  };
  tablist.addEventListener("click", ({ target }) => {
    const tab = tabs().find((it) => it.contains(target as Node));
    if (tab) select(tab);
  });
  tablist.addEventListener("keydown", (event) => {
    const at = tabs().indexOf(event.target as HTMLElement);
    const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs().length, Home: 0, End: -1 }[event.key];
    const tab = next === undefined ? undefined : tabs().at(next);
    if (!tab) return;
    event.preventDefault();
    tab.focus();
    select(tab);
  });
  return select;
}
