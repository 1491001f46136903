// Text from players and from games only ever becomes a text node.

export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function setText(id: string, text: string): void {
  const target = byId(id);
  if (target.textContent !== text) target.textContent = text;
}

/** Leaves the page alone if nothing has changed. */
export function setChildren(id: string, children: HTMLElement[]): void {
  const old = byId(id).children;
  if (old.length === children.length && children.every((child, at) => child.isEqualNode(old[at]))) return;
  byId(id).replaceChildren(...children);
}

/** Items of a description list. */
export function terms(figures: [string, string][]): HTMLElement[] {
  return figures.map(([name, value]) => element('div', '', element('dt', '', name), element('dd', '', value)));
}

export const cssColour = (rgb: number) => `#${rgb.toString(16).padStart(6, '0')}`;
