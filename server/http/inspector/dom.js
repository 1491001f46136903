// Builds and updates elements. Text only ever goes in as text nodes, so a name is never markup.

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (found === null) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} state
 * @param {string} [title]
 */
export function badge(state, title = '') {
  const made = element('span', 'badge', state);
  made.dataset.state = state;
  made.title = title;
  return made;
}

/**
 * A name that a user typed. `bdi` keeps right-to-left text from turning what is around it.
 * @param {string} name
 */
export function typedName(name) {
  const made = element('bdi', 'name', name);
  made.title = name;
  return made;
}

/**
 * Makes `parent`'s children look like `wanted`, and keeps the nodes that it can. Replacing them all
 * each second would drop the focus, the selection, and a click that has begun.
 * @param {Node} parent
 * @param {Node[]} wanted
 */
export function update(parent, wanted) {
  wanted.forEach((next, index) => {
    const present = parent.childNodes[index];
    if (present === undefined) {
      parent.appendChild(next);
    } else if (present.nodeName !== next.nodeName) {
      present.replaceWith(next);
    } else if (present instanceof Element && next instanceof Element) {
      copyAttributes(next, present);
      update(present, [...next.childNodes]);
    } else if (present.nodeValue !== next.nodeValue) {
      present.nodeValue = next.nodeValue;
    }
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/**
 * Like `update`, for children that each have a `data-key`. A node stays with its key, and so does
 * the focus, wherever others come or go.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} wanted
 */
export function updateByKey(parent, wanted) {
  const keys = new Set(wanted.map((next) => next.dataset.key));
  const present = new Map();
  for (const child of /** @type {HTMLElement[]} */ ([...parent.children])) {
    if (keys.has(child.dataset.key)) present.set(child.dataset.key, child);
    else child.remove();
  }
  wanted.forEach((next, index) => {
    const node = present.get(next.dataset.key) ?? next;
    if (node !== next) {
      copyAttributes(next, node);
      update(node, [...next.childNodes]);
    }
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
  });
}

/**
 * @param {Element} from
 * @param {Element} to
 */
function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) {
    if (!from.hasAttribute(name)) to.removeAttribute(name);
  }
  for (const { name, value } of from.attributes) {
    if (to.getAttribute(name) === value) continue;
    // The page's security policy allows styles only through the CSSOM.
    if (name === 'style' && to instanceof HTMLElement) to.style.cssText = value;
    else to.setAttribute(name, value);
  }
}

/**
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  update(byId(id), text ? [document.createTextNode(text)] : []);
}
