// Tells what is new: the card of a cast that stops the table, once, and a line about anything else.

const LINGERS = 8_000;
const PATIENCE = 10_000;
const link = location.pathname.replace(/\/$/, "");
const dialog = document.getElementById("card");
const face = document.getElementById("card-face");
const toast = document.getElementById("toast");
const away = document.getElementById("away");
const missed = document.getElementById("missed");
// Nobody may be there to close a card in the players' window, so the next step does.
const isUnattended = document.body.matches(".window");
const memory = stored("localStorage", "seen");
let seen = memory.read();
let told, shownAt;
let heard = seen?.newest;
let awaySince;
let backAt = 0;
let isFetching = false;

function remember(newest, cards) {
  seen = { newest, marks: cards.map((card) => card.dataset.mark) };
  memory.write(seen);
}

// What a page that slept or was closed has missed is told apart from what happens before its eyes.
function follow(isCatchingUp) {
  const holder = document.querySelector("[data-newest]");
  if (!holder || document.hidden) return;
  const newest = Number(holder.dataset.newest);
  if (isCatchingUp && heard < newest) {
    awaySince ??= heard;
    backAt = newest;
  }
  heard = newest;
  if (away && awaySince !== undefined) tellWhatBefell();
  announce();
}

async function fetchPart(name, since) {
  const reply = await fetch(`${link}/parts/${name}?of=${since}`, { signal: AbortSignal.timeout(PATIENCE) });
  if (!reply.ok) throw new Error(reply.statusText);
  return reply.text();
}

// If this fails, the next update tries again.
async function tellWhatBefell() {
  const since = awaySince;
  awaySince = undefined;
  try {
    missed.insertAdjacentHTML("beforeend", await fetchPart("missed", since));
    away.hidden = !missed.children.length;
  } catch {
    awaySince = since;
  }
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
    show(card, cards.filter(isUnseen).length);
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
  const html = await fetchPart("cards", seen.newest).catch(() => "");
  isFetching = false;
  if (!html || !html.includes("data-newest")) return;
  if (holder.isConnected && holder.dataset.newest === asOf) holder.outerHTML = html;
  announce();
}

function isUnseen(card) {
  return Number(card.dataset.number) > seen.newest && !seen.marks.includes(card.dataset.mark);
}

function show(card, toFollow) {
  const notes = [];
  if (Number(card.dataset.number) <= backAt) notes.push("This happened while you were away.");
  if (toFollow) notes.push(toFollow > 1 ? `${toFollow} more cards follow.` : "Another card follows.");
  document.getElementById("card-note").textContent = notes.join(" ");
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
  toast.replaceChildren(element);
  setTimeout(() => element.remove(), LINGERS);
}

toast.addEventListener("click", () => toast.replaceChildren());
document.addEventListener("tab", () => toast.replaceChildren());
away?.querySelector("button").addEventListener("click", () => {
  away.hidden = true;
  missed.replaceChildren();
});
dialog.querySelector("button").addEventListener("click", () => dialog.close());
// What came while a dialog was open has been held back.
document.addEventListener("close", announce, true);
document.addEventListener("parts", (event) => follow(event.detail.isCatchingUp));
document.addEventListener("say", (event) => say(event.detail));
follow(true);
