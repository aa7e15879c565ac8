// Changes only what differs, so that the scroll, the focus, open details and typed text all stay.

export function swap(part, html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  const landmarks = scrollY ? inSight() : [];
  matchChildren(part, fresh.content);
  const [landmark, top] = landmarks.find(([element]) => element.isConnected) ?? [];
  const moved = landmark ? landmark.getBoundingClientRect().top - top : 0;
  if (moved) scrollBy(0, moved);
}

function inSight() {
  const keyed = [...document.querySelectorAll("main [data-key]")];
  const places = keyed.map((element) => [element, element.getBoundingClientRect().top]);
  return places.filter(([, top]) => top > 0 && top < innerHeight);
}

function kindOf(element) {
  return `${element.tagName} ${element.dataset.key ?? ""}`;
}

// An element that stays is not moved, which would take the focus from it. Text is simply written anew.
function matchChildren(old, fresh) {
  const spare = new Map();
  for (const element of old.children) {
    if (!spare.has(kindOf(element))) spare.set(kindOf(element), []);
    spare.get(kindOf(element)).push(element);
  }
  const wanted = [...fresh.childNodes].map((node) => {
    const kept = node instanceof Element && spare.get(kindOf(node))?.shift();
    return kept ? match(kept, node) : node;
  });
  for (const node of [...old.childNodes]) {
    if (!wanted.includes(node)) node.remove();
  }
  let next = old.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else old.insertBefore(node, next);
  }
}

function match(old, fresh) {
  if (old.isEqualNode(fresh)) return old;
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (!old.hasAttribute("data-load")) matchChildren(old, fresh);
  return old;
}
