// Builds elements. Text goes in as text nodes, so it can never become markup.

type Attributes = Record<string, string | number | boolean>;
type Child = Node | string;

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = setAttributes(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  const element = setAttributes(
    document.createElementNS("http://www.w3.org/2000/svg", tag),
    attributes,
  );
  element.append(...children);
  return element;
}

export function setAttributes<Kind extends Element>(element: Kind, attributes: Attributes): Kind {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * Sets an element's text only if it differs, because a screen reader would read a live region again
 * even for the same words.
 */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Gives an element these children, in this order. One that has the focus is never moved, because it
 * would lose it, and nor is one that is already in its place.
 */
export function arrangeChildren(parent: Element, children: readonly Element[]): void {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    const others = [...parent.children].slice(index);
    if (others[0] === child) return;
    if (child.contains(document.activeElement))
      child.after(...others.slice(0, others.indexOf(child)));
    else parent.insertBefore(child, others[0] ?? null);
  });
}

/**
 * Returns a function that tells whether its argument differs from that of the previous call. Use it
 * to avoid rebuilding elements, which loses their focus and hover.
 */
export function changeDetector(): (value: unknown) => boolean {
  let last: string | undefined;
  return (value) => {
    const before = last;
    last = JSON.stringify(value);
    return last !== before;
  };
}
