// Opens a seat's forms, and sends their steps. A step keeps its key until it is answered, so it is made only once.
const link = location.pathname.replace(/\/$/, "");
const modules = ["fields.js", "swap.js"].map((name) => import(`${link}?file=${name}`));
const [{ helpWithFields, refill }, { swap }] = await Promise.all(modules);

const DOUBLE_TAP = 400;
const PATIENCE = 10_000;
const LONGEST_PAUSE = 5_000;
const UNANSWERED = "No answer yet. This is being sent again, and will count only once.";
const UNREACHED = "Out of touch with the campaign. Try again in a moment.";

const dialog = document.getElementById("play");
const sheet = document.getElementById("play-sheet");
const diary = document.getElementById("diary-form");
const unanswered = stored("sessionStorage", "step");
const question = stored("sessionStorage", "question");
const draft = stored("localStorage", "diary");
let sending = null;
let asked = 0;
let wasWaiting = false;
let isPutOff = false;
let typing;

const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
const say = (words) => document.dispatchEvent(new CustomEvent("say", { detail: words }));
const valuesOf = (form) => new URLSearchParams(new FormData(form));

function parsed(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder.content.firstElementChild;
}

// For a moment it takes no tap, since the second of a double tap would land on whatever is new there.
function show(html) {
  sheet.innerHTML = html;
  dialog.classList.add("settling");
  setTimeout(() => dialog.classList.remove("settling"), DOUBLE_TAP);
  if (!dialog.open) dialog.showModal();
  (sheet.querySelector("[autofocus]") ?? sheet.querySelector("h2")).focus();
  sheet.querySelector("#play-question")?.scrollIntoView({ block: "start" });
}

async function fetchForm(name, values) {
  const mine = ++asked;
  const reply = await fetch(`${link}/form/${name}?${values}`, { signal: AbortSignal.timeout(PATIENCE) });
  if (!reply.ok) throw new Error(reply.statusText);
  const html = await reply.text();
  return mine === asked ? html : null;
}

async function open(button) {
  if (sending) return sending.form === diary || !sending.form ? say(UNANSWERED) : dialog.showModal();
  const { form: name, with: query, ...rest } = button.dataset;
  if (name === "resume") return resume(false);
  try {
    const html = await fetchForm(name, query ?? new URLSearchParams(rest));
    if (html) show(html);
  } catch {
    if (dialog.open) dialog.close();
    say(UNREACHED);
  }
}

// Odds, costs and defaults follow what is typed, and what happens in the campaign.
async function redraw() {
  const form = sheet.querySelector("[data-live]");
  if (!form || !dialog.open || sending) return;
  const html = await fetchForm(form.dataset.step, valuesOf(form)).catch(() => null);
  if (!html || !form.isConnected) return;
  const fresh = parsed(html);
  if (fresh.matches(".refusal")) return complain(form, fresh.querySelector("p").textContent);
  const isGuess = form.querySelector("[data-guess]") || !(valuesOf(form).has("target") || valuesOf(form).get("unlisted"));
  swap(sheet, html);
  for (const box of form.querySelectorAll("[data-aim] label > input")) box.checked = box.defaultChecked;
  if (!isGuess) form.querySelector("[data-guess]")?.removeAttribute("data-guess");
}

function complain(form, words) {
  if (form) form.querySelector(".trouble").textContent = words;
}

function newKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function begin(name, values, form, isUnasked = false) {
  if (sending) return sending.form === form || complain(form, "Your last step has no answer yet. Send this after it.");
  values.set("key", newKey());
  const step = { name, body: String(values), html: sheet.contains(form) ? sheet.innerHTML : "", isUnasked };
  unanswered.write(step);
  send(step, form, false);
}

function resume(isUnasked) {
  isPutOff = true;
  begin("resume", new URLSearchParams(), null, isUnasked);
}

async function send(step, form, isReloaded) {
  sending = { form };
  asked += 1;
  clearTimeout(typing);
  complain(form, "");
  hold(form, true);
  const [{ html, wasLost }] = await Promise.all([answerTo(step, form), pause(form ? DOUBLE_TAP : 0)]);
  unanswered.write(null);
  sending = null;
  hold(form, false);
  complain(form, "");
  receive(step, html, form, wasLost || isReloaded);
}

function hold(form, isHeld) {
  if (!form) return;
  form.ariaBusy = isHeld;
  for (const button of form.querySelectorAll("button")) button.disabled = isHeld;
  for (const field of form.querySelectorAll("input, textarea")) field.readOnly = isHeld;
}

async function answerTo(step, form) {
  for (let tries = 0; ; tries += 1) {
    try {
      const options = { method: "POST", body: new URLSearchParams(step.body), signal: AbortSignal.timeout(PATIENCE) };
      const reply = await fetch(`${link}/step/${step.name}`, options);
      const text = await reply.text();
      if (reply.ok) return { html: text, wasLost: tries > 0 };
      if (reply.status < 500 && reply.status !== 429) return { html: refusal(text) };
    } catch {}
    complain(form, UNANSWERED);
    await pause(Math.min(500 * 2 ** tries, LONGEST_PAUSE));
  }
}

function refusal(words) {
  const made = parsed('<div class="refusal"><p></p></div>');
  made.firstChild.textContent = words;
  return made.outerHTML;
}

function receive(step, html, form, wasLost) {
  const answer = parsed(html);
  if (answer.matches(".refusal")) {
    const words = answer.querySelector("p").textContent;
    if (form === diary || (form && dialog.open)) complain(form, words);
    else if (!step.isUnasked) say(words);
    return;
  }
  if (form === diary) {
    diary.reset();
    return draft.write(null);
  }
  // A question of a step that waits is in the save. Any other is kept here.
  question.write(answer.matches(".question") && answer.dataset.step !== "resume" && html);
  isPutOff = wasWaiting; // The notice of a question may outlast its answer for a moment.
  if (answer.matches("[data-told]") && !wasLost) {
    sheet.replaceChildren();
    dialog.close();
  } else {
    show(html);
  }
  // The GM may have answered already.
  if (form && answer.matches(".waits")) {
    isPutOff = false;
    follow();
  }
}

// A question that has come round to the player is put without a tap.
function follow() {
  const isWaiting = Boolean(document.querySelector("[data-form=resume][data-mine]"));
  if (wasWaiting && !isWaiting && !sending && sheet.querySelector("[data-step=resume]")) dialog.close();
  wasWaiting = isWaiting;
  if (!isWaiting) isPutOff = false;
  const isBusy = sending || document.querySelector("dialog[open]") || diary.contains(document.activeElement);
  if (isWaiting && !isPutOff && !isBusy) resume(true);
}

function pickUp() {
  diary.elements.text.value = draft.read() ?? "";
  const step = unanswered.read();
  const html = step?.html || question.read();
  if (html) show(html);
  if (!step) return;
  let form = step.html ? sheet.querySelector("form") : null;
  if (step.name === "note") form = diary;
  if (form) refill(form, new URLSearchParams(step.body));
  send(step, form, true);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-form]");
  if (button) open(button);
});
document.addEventListener("submit", (event) => {
  event.preventDefault();
  const values = valuesOf(event.target);
  if (event.submitter?.name) values.append(event.submitter.name, event.submitter.value);
  begin(event.target.dataset.step, values, event.target);
});
dialog.addEventListener("click", (event) => {
  const isOutside = event.target === dialog && !dialog.matches(".settling");
  if (isOutside || event.target.id === "play-close") dialog.close();
});
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  question.write(null);
  if (sheet.querySelector("[data-step=resume]")) isPutOff = true;
  follow();
});
// A browser would send the form by its first button, though the player has yet to choose between several.
sheet.addEventListener("keydown", (event) => {
  const hasToChoose = sheet.querySelector(".buttons > :first-child:not(.primary, :only-child)");
  if (event.key !== "Enter" || !event.target.matches("input") || !hasToChoose) return;
  event.preventDefault();
  event.target.blur();
});
sheet.addEventListener("input", () => {
  asked += 1;
  clearTimeout(typing);
  typing = setTimeout(redraw, 250);
});
diary.addEventListener("input", () => draft.write(diary.elements.text.value));
document.addEventListener("parts", () => {
  follow();
  clearTimeout(typing);
  typing = setTimeout(redraw, 600);
});

helpWithFields(sheet);
pickUp();
follow();
