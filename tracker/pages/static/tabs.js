// Shows one tab at a time, each where it was left. On a wide screen the first is always in sight.

const wide = matchMedia("(min-width: 60rem)");
const tabs = [...document.querySelectorAll("a[data-tab]")];
const scrolled = new Map();

function showTab(name) {
  const chosen = tabs.find((tab) => tab.dataset.tab === name) ?? tabs[0];
  const marked = wide.matches && chosen === tabs[0] ? tabs[1] : chosen;
  scrolled.set(document.body.dataset.shown, scrollY);
  document.body.dataset.shown = chosen.dataset.tab;
  for (const tab of tabs) tab.ariaCurrent = tab === marked ? "page" : null;
  if (!wide.matches) scrollTo(0, scrolled.get(chosen.dataset.tab) ?? 0);
  document.dispatchEvent(new Event("tab"));
}

for (const tab of tabs) {
  tab.addEventListener("click", (event) => {
    event.preventDefault();
    history.replaceState(null, "", tab.hash);
    showTab(tab.dataset.tab);
    document.querySelector(`${tab.hash} h2`).focus({ preventScroll: true });
  });
}
wide.addEventListener("change", () => showTab(document.body.dataset.shown));
showTab(location.hash.slice(1));
