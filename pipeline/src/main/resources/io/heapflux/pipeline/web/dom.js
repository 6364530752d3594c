// Elements from data. Strings only ever become text nodes or attribute values, never markup.

const SVG = new Set(['svg', 'path']);

/** `h('a.chip', {href}, 'text')`. Children that are null or false are left out. */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split('.');
  const node = SVG.has(tag) ? document.createElementNS('http://www.w3.org/2000/svg', tag) : document.createElement(tag);
  if (classes.length) node.setAttribute('class', classes.join(' '));
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name === 'style') node.style.cssText = value;
    else if (name === 'spec') node.spec = value;
    else if (value != null && value !== false) node.setAttribute(name, value === true ? '' : value);
  }
  node.append(...content.flat(Infinity).filter(child => child != null && child !== false));
  return node;
}

const keyOf = node => node.nodeName + (node.dataset?.key ?? '');

/** Makes a node's children like the given ones. Nodes are kept, and with them focus, scrolling and selection. */
export function patch(parent, children) {
  const wanted = children.flat(Infinity).filter(Boolean);
  const spare = Map.groupBy(parent.childNodes, keyOf);
  const nodes = wanted.map(node => {
    const kept = spare.get(keyOf(node))?.shift();
    return kept ? update(kept, node) : node;
  });
  for (const left of spare.values()) left.forEach(node => node.remove());
  // Moving a node would take the focus from it, so the others move around it.
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function update(node, model) {
  if (node.nodeType === Node.TEXT_NODE) {
    if (node.data !== model.data) node.data = model.data;
  } else if (model.spec) {
    node.show(model.spec);
  } else {
    const retyped = node instanceof HTMLInputElement && node.defaultValue !== model.defaultValue;
    for (const name of new Set([...node.getAttributeNames(), ...model.getAttributeNames()])) {
      const value = model.getAttribute(name);
      if (name === 'open' || value === node.getAttribute(name)) continue;
      if (name === 'style') node.style.cssText = model.style.cssText;
      else if (value === null) node.removeAttribute(name);
      else node.setAttribute(name, value);
    }
    if (retyped && node !== document.activeElement) node.value = model.value;
    patch(node, [...model.childNodes]);
  }
  return node;
}
