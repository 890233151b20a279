import { html, setAttributes, svg } from "./dom";

/** Each icon's SVG path, as strokes in a 16 by 16 square. */
const ICONS = {
  up: "M8 13V3M4 7l4-4 4 4",
  down: "M8 3v10M4 9l4 4 4-4",
  left: "M13 8H3M7 4L3 8l4 4",
  right: "M3 8h10M9 4l4 4-4 4",
  action: "M8 4.5a3.5 3.5 0 1 0 .01 0z",
  previous: "M10 3.5L5.5 8l4.5 4.5",
  next: "M6 3.5L10.5 8 6 12.5",
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  continue: "M3.5 3v10M7 3l7 5-7 5z",
  first: "M3.5 3h9M4 11.5l4-4.5 4 4.5",
  last: "M3.5 13h9M4 4.5L8 9l4-4.5",
  skipUp: "M4 7.5l4-4 4 4M4 12.5l4-4 4 4",
  skipDown: "M4 3.5l4 4 4-4M4 8.5l4 4 4-4",
  list: "M2.5 4h.1M2.5 8h.1M2.5 12h.1M6 4h7.5M6 8h7.5M6 12h7.5",
  undo: "M3 6h6.5a3.5 3.5 0 0 1 0 7H6M6 3L3 6l3 3",
  redo: "M13 6H6.5a3.5 3.5 0 0 0 0 7H10M10 3l3 3-3 3",
  restart: "M3 8a5 5 0 1 0 1.5-3.6L3 6M3 2.5V6h3.5",
  close: "M4 4l8 8M12 4l-8 8",
  add: "M8 3.5v9M3.5 8h9",
  remove: "M3.5 8h9",
  copy: "M6 6h7.5v7.5H6zM3.5 10h-1V2.5H10v1",
  earlier: "M10.5 3.5H14v9h-3.5zM8 8H2M4.5 5.5L2 8l2.5 2.5",
  later: "M2 3.5h3.5v9H2zM8 8h6M11.5 5.5L14 8l-2.5 2.5",
  trash: "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
  eraser: "M6 13l-3.5-3.5 7-7L14 7l-6 6zM5.5 6.5L10 11M8 13h5.5",
  picker: "M8 4l4 4M9 5l2-2a1.4 1.4 0 0 1 2 2l-2 2M9 5l-6 6-.5 2.5L5 13l6-6",
  lock: "M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5",
  check: "M3 8.5l3.5 3.5L13 4.5",
  question: "M5.5 5.5a2.5 2.5 0 1 1 3.7 2.2C8.4 8.2 8 8.7 8 9.8M8 12.8v.1",
  waiting: "M3.5 8h.1M8 8h.1M12.5 8h.1",
  blocked: "M8 2a6 6 0 1 0 .01 0zM3.8 12.2l8.4-8.4",
  error: "M8 2a6 6 0 1 0 .01 0zM6 6l4 4M10 6l-4 4",
  warning: "M8 2l6.5 11.5h-13zM8 6.5V9M8 11.300v.1",
  hint: "M8 2a6 6 0 1 0 .01 0zM8 7.5V11M8 5.200v.1",
};

export type Icon = keyof typeof ICONS;

export function icon(name: Icon): SVGElement {
  const attributes = { class: `icon ${name}`, viewBox: "0 0 16 16", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/**
 * Creates a button that ignores clicks while it is `aria-disabled`. The `disabled` attribute is not
 * used, because it would drop the focus.
 */
export function button(onClick: () => void, ...content: (Node | string)[]): HTMLButtonElement {
  const element = html("button", { type: "button" }, ...content);
  element.addEventListener("click", () => {
    if (element.getAttribute("aria-disabled") !== "true") onClick();
  });
  return element;
}

export function setEnabled(control: HTMLElement, isEnabled: boolean): void {
  setAttributes(control, { "aria-disabled": !isEnabled });
}

export function labelled(control: HTMLButtonElement, label: string): HTMLButtonElement {
  return setAttributes(control, { title: label, "aria-label": label });
}

export function iconButton(name: Icon, label: string, onClick: () => void): HTMLButtonElement {
  return labelled(setAttributes(button(onClick, icon(name)), { class: "square" }), label);
}

/** Reports true when a control is hovered or focused, and false when either ends. */
export function onHoverOrFocus(control: HTMLElement, report: (isActive: boolean) => void): void {
  for (const type of ["pointerenter", "focus"]) control.addEventListener(type, () => report(true));
  for (const type of ["pointerleave", "blur"]) control.addEventListener(type, () => report(false));
}

export function section(title: string, ...content: Node[]): HTMLElement {
  return html("section", { "aria-label": title }, html("h2", {}, title), ...content);
}

/** A section with controls at the end of its heading. */
export function sectionWithTools(title: string, tools: Node, ...content: Node[]): HTMLElement {
  const heading = html("div", { class: "heading" }, html("h2", {}, title), tools);
  return html("section", { "aria-label": title }, heading, ...content);
}

export function row(...content: (Node | string)[]): HTMLElement {
  return html("div", { class: "row" }, ...content);
}

/** Creates a line of help text. Parts in backticks are shown as keyboard keys. */
export function help(text: string): HTMLElement {
  const parts = text.split("`").map((part, i) => (i % 2 ? html("kbd", {}, part) : part));
  return html("p", { class: "help" }, ...parts);
}

/** Splits a message into text and `code` elements, which take the place of its backticks. */
export function withCode(message: string): (Node | string)[] {
  return message.split(/`(.+?)`/).map((part, i) => (i % 2 ? html("code", {}, part) : part));
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** Makes a group of buttons a single tab stop, in which the arrow keys choose a button. */
export function withArrowNavigation(group: HTMLElement): HTMLElement {
  return onArrowKey(group, (next) => {
    next.click();
    next.focus();
  });
}

/** Calls `goTo` with the group's next or previous button when an arrow key is pressed in it. */
export function onArrowKey(group: HTMLElement, goTo: (next: HTMLElement) => void): HTMLElement {
  group.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    const choices = [...group.querySelectorAll<HTMLElement>("button:not([hidden])")];
    const index = choices.findIndex((choice) => choice === document.activeElement);
    const next = choices.at((index + step) % choices.length);
    if (next) goTo(next);
    event.preventDefault();
    event.stopPropagation();
  });
  return group;
}

export function markChosen(
  choice: HTMLElement,
  state: "aria-selected" | "aria-checked",
  isChosen: boolean,
): void {
  setAttributes(choice, { [state]: isChosen, tabindex: isChosen ? 0 : -1 });
}
