// Keeps the page as the campaign is, and says when it cannot.

const LONGEST_SILENCE = 40_000; // The server beats every 15 seconds.
const LONGEST_PAUSE = 8_000;
const OUT_OF_TOUCH = "Out of touch with the campaign. This may be out of date. Trying again…";
const TOO_MANY = "This link is open on too many pages. Tap here to follow the game on this one.";
const STOPPED = "Serving has ended on the computer that holds the campaign. This page goes on when it begins again.";
const ENDED = "This link has ended. Scan a new code to go on.";

const touch = document.getElementById("touch");
const link = location.pathname.replace(/\/$/, "");
const { swap } = await import(`${link}?file=swap.js`);
const loaded = new WeakMap();
let changes = 0;
let line, watchdog, retry, loading;
let pause = 500;
let rest = 600;
let hasEnded = false;
let isCatchingUp = false;
let whyLost = OUT_OF_TOUCH;

function tell(words) {
  if (touch.textContent !== words) touch.textContent = words;
}

function expectWithin(time) {
  clearTimeout(watchdog);
  watchdog = setTimeout(lose, time);
}

function hangUp() {
  clearTimeout(watchdog);
  clearTimeout(retry);
  line?.abort();
}

function lose() {
  hangUp();
  tell(whyLost);
  retry = setTimeout(connect, pause);
  pause = Math.min(pause * 2, LONGEST_PAUSE);
}

// Trying again by itself would only crowd out another page.
function giveWay() {
  hangUp();
  tell(TOO_MANY);
}

function end() {
  hangUp();
  hasEnded = true;
  document.body.classList.add("ended");
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  document.querySelector("main").hidden = true;
  tell(ENDED);
}

// An EventSource would hide the status of a refusal, and the beats of a line that is alive.
async function connect() {
  if (hasEnded) return;
  hangUp();
  isCatchingUp = Boolean(line);
  line = new AbortController();
  const signal = line.signal;
  expectWithin(5_000);
  try {
    const reply = await fetch(`${link}/events`, { signal });
    if (reply.status === 404) return end();
    if (reply.ok) await listen(reply.body);
  } catch (error) {
    if (!signal.aborted) console.warn(error);
  }
  if (!signal.aborted) lose();
}

async function listen(stream) {
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    expectWithin(LONGEST_SILENCE);
    const events = (unread + chunk.value).split("\n\n");
    unread = events.pop();
    for (const event of events) {
      const [name, data] = event.split("\n");
      if (name === "event: parts") receive(JSON.parse(data.slice("data: ".length)));
      if (name === "event: beat") sayWeAreHere();
      if (name === "event: stopped") whyLost = STOPPED;
      if (name === "event: crowded") return giveWay();
    }
  }
}

function sayWeAreHere() {
  fetch(`${link}/events`, { method: "HEAD", signal: line.signal }).catch(() => {});
}

function receive(parts) {
  pause = 500;
  whyLost = OUT_OF_TOUCH;
  tell("");
  for (const [name, html] of Object.entries(parts)) {
    const part = document.querySelector(`[data-part="${name}"]`);
    if (part) swap(part, html);
  }
  changes += 1;
  loading ??= setTimeout(loadWhatIsInSight, rest);
  document.title = `${document.querySelector("h1").textContent} · Miscast`;
  document.dispatchEvent(new CustomEvent("parts", { detail: { isCatchingUp } }));
  isCatchingUp = false;
}

function loadWhatIsInSight() {
  clearTimeout(loading);
  loading = undefined;
  for (const holder of document.querySelectorAll("[data-load]")) {
    const isInSight = holder.offsetParent && !holder.closest("details:not([open])");
    if (isInSight && loaded.get(holder) !== changes) load(holder);
  }
}

async function load(holder) {
  const asOf = changes;
  const began = performance.now();
  loaded.set(holder, asOf);
  try {
    const reply = await fetch(`${link}/${holder.dataset.load}`);
    if (!reply.ok) throw new Error(reply.statusText);
    const html = await reply.text();
    // A long campaign's graph is slow to draw, and every page waits while the server draws it.
    rest = Math.min(600 + 5 * (performance.now() - began), 20_000);
    if (loaded.get(holder) === asOf) swap(holder, html);
  } catch {
    loaded.delete(holder);
    if (!hasEnded) loading ??= setTimeout(loadWhatIsInSight, 3_000);
  }
}

document.addEventListener("tab", loadWhatIsInSight);
document.addEventListener("toggle", loadWhatIsInSight, true);
touch.addEventListener("click", connect);

// A phone that has slept may hold a line that is dead and does not know it.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("pageshow", (event) => event.persisted && connect());
addEventListener("online", connect);
addEventListener("offline", connect);

loadWhatIsInSight();
connect();
