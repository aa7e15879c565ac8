// Tells what is new: the card of a cast that stops the table, once, and a line about anything else.

const LINGERS = 8_000;
const MOST_NEWS = 2;
const PATIENCE = 10_000;
const link = location.pathname.replace(/\/$/, "");
const dialog = document.getElementById("card");
const face = document.getElementById("card-face");
const toast = document.getElementById("toast");
// Nobody may be there to close a card in the players' window, so the next step does.
const isUnattended = document.body.matches(".window");
// Other pages of this address can read the key, so it holds only the end of the link.
const key = `seen ${link.slice(-8)}`;
let seen = recall();
let told, shownAt;
let isFetching = false;

// A browser may forbid storage. The cards are then remembered until the page is closed.
function recall() {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function remember(newest, cards) {
  seen = { newest, marks: cards.map((card) => card.dataset.mark) };
  try {
    localStorage.setItem(key, JSON.stringify(seen));
  } catch {}
}

function announce() {
  const holder = document.querySelector("[data-newest]");
  if (!holder || document.hidden) return;
  const newest = Number(holder.dataset.newest);
  const cards = [...holder.children];
  told ??= newest;
  if (dialog.open && (isTakenBack(face.firstChild) || (isUnattended && newest > shownAt))) dialog.close();
  if (document.querySelector("dialog[open]")) return;
  if (seen && seen.newest < Number(holder.dataset.since)) return fetchWhatWasMissed(holder);

  const card = seen && (isUnattended ? cards.findLast(isUnseen) : cards.find(isUnseen));
  if (card) {
    remember(Number(card.dataset.number), cards.slice(0, cards.indexOf(card) + 1));
    shownAt = newest;
    show(card);
  } else {
    remember(newest, cards);
    tellTheNews(newest, cards);
  }
}

// The story has no step that is undone.
function isTakenBack(card) {
  const numbers = entries().map((entry) => Number(entry.dataset.key));
  const number = Number(card.dataset.number);
  const hasItsMark = document.querySelector(`[data-newest] > [data-mark="${card.dataset.mark}"]`);
  return !hasItsMark && number > numbers[0] && !numbers.includes(number);
}

function entries() {
  return [...document.querySelectorAll("[data-part=story] > .entry")].reverse();
}

// If this fails, the next update tries again.
async function fetchWhatWasMissed(holder) {
  if (isFetching) return;
  isFetching = true;
  const asOf = holder.dataset.newest;
  const html = await fetch(`${link}/parts/cards?of=${seen.newest}`, { signal: AbortSignal.timeout(PATIENCE) })
    .then((reply) => reply.ok && reply.text())
    .catch(() => "");
  isFetching = false;
  if (!html || !html.includes("data-newest")) return;
  if (holder.isConnected && holder.dataset.newest === asOf) holder.outerHTML = html;
  announce();
}

function isUnseen(card) {
  return Number(card.dataset.number) > seen.newest && !seen.marks.includes(card.dataset.mark);
}

function show(card) {
  toast.replaceChildren();
  face.replaceChildren(card.cloneNode(true));
  face.querySelector("h2").id = "card-title";
  dialog.showModal();
  face.scrollTop = 0;
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([60, 60, 160]);
}

function tellTheNews(newest, cards) {
  for (const entry of entries().filter((each) => !each.matches(".note"))) {
    const hasCard = cards.some((card) => card.dataset.number === entry.dataset.key);
    if (Number(entry.dataset.key) > told && !hasCard) raise(entry.cloneNode(true));
  }
  told = newest;
}

function say(words) {
  const line = document.createElement("p");
  line.textContent = words;
  raise(line);
}

function raise(element) {
  toast.append(element);
  if (toast.children.length > MOST_NEWS) toast.firstChild.remove();
  setTimeout(() => element.remove(), LINGERS);
}

toast.addEventListener("click", () => toast.replaceChildren());
dialog.querySelector("button").addEventListener("click", () => dialog.close());
// What came while a dialog was open has been held back.
document.addEventListener("close", announce, true);
document.addEventListener("parts", announce);
document.addEventListener("say", (event) => say(event.detail));
announce();
