// The buttons that fill in a field, so that a thumb seldom needs the keyboard.

const NOBODY = "(nobody)";

export function helpWithFields(sheet) {
  sheet.addEventListener("click", (event) => {
    const button = event.target.closest("button[type=button]");
    const input = button?.closest(".counter, .field, .picks")?.querySelector("input");
    if (!input) return;
    const { add, die, group, keyboard } = button.dataset;
    if (add) input.value = (parseInt(input.value || input.placeholder) || 0) + Number(add);
    if (die) input.value = withDie(input.value.trim(), die);
    if (group) tick(button.closest(".picks"), group.split(", "));
    if (keyboard !== undefined) changeKeyboard(input);
    (group ? sheet : input).dispatchEvent(new Event("input", { bubbles: true }));
  });
  sheet.addEventListener("input", ({ target }) => {
    const picks = target.closest(".picks");
    if (picks && !target.closest(".counter")) pick(picks, target);
  });
}

function pick(picks, input) {
  const other = picks.querySelector(".other");
  const nobody = picks.querySelector(`[type=checkbox][value="${NOBODY}"]`);
  const isEmptied = picks.matches("[data-aim]") && !picks.querySelector(":checked") && !other.value.trim();
  if (input === nobody || isEmptied || picks.matches("[data-guess], :has([type=radio])")) {
    tick(picks, input === other ? [] : [input.value]);
    if (other && input !== other) other.value = "";
  } else if (nobody) {
    nobody.checked = false;
  }
}

// Another tap on the same die makes d6 into 2d6.
function withDie(typed, sides) {
  const last = typed.match(new RegExp(`(\\d*)d${sides}$`));
  if (last) return `${typed.slice(0, last.index)}${Number(last[1] || 1) + 1}d${sides}`;
  return typed ? `${typed}+d${sides}` : `d${sides}`;
}

function tick(picks, names) {
  picks.removeAttribute("data-guess");
  for (const box of picks.querySelectorAll("label > input")) box.checked = names.includes(box.value);
}

function changeKeyboard(input) {
  input.inputMode = input.inputMode === "text" ? "numeric" : "text";
  input.blur();
  input.focus();
}

// Puts back into a form the values that it was sent with.
export function refill(form, values) {
  const left = [...values];
  for (const field of form.querySelectorAll("input:not([type=hidden]), select, textarea")) {
    const isBox = field.matches("[type=checkbox], [type=radio]");
    const place = left.findIndex(([name, value]) => name === field.name && (!isBox || value === field.value));
    const [found] = place < 0 ? [] : left.splice(place, 1);
    if (isBox) field.checked = Boolean(found);
    else field.value = found?.[1] ?? "";
  }
}
