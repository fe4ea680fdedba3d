// Without this script the page lists every claim's evidence, and the marks are plain links to it.
const marks = [...document.querySelectorAll("[data-claims]")];
const badges = [...document.querySelectorAll(".badge")];
const panels = [...document.querySelectorAll("article")];
const claimsOf = (mark) => mark.dataset.claims.split(" ");
let chosen;
let cameFrom;

function choose(id) {
  chosen = panels.find((panel) => panel.id === id) ?? panels[0];
  for (const panel of panels) panel.classList.toggle("chosen", panel === chosen);
  for (const mark of marks) {
    const current = claimsOf(mark).includes(chosen.id);
    mark.classList.toggle("chosen", current);
    if (mark.href) mark.setAttribute("aria-current", current);
  }
}

if (panels.length > 0) {
  document.body.classList.add("choosing");
  document.querySelector(".hint").hidden = false;
  choose(location.hash.slice(1));
  addEventListener("hashchange", () => choose(location.hash.slice(1)));

  for (const mark of marks) {
    mark.addEventListener("focus", () => choose(claimsOf(mark)[0]));
    mark.addEventListener("click", (event) => {
      event.preventDefault();
      // Words that several claims share show each in turn.
      const ids = claimsOf(mark);
      choose(ids[(ids.indexOf(chosen.id) + 1) % ids.length]);
      chosen.scrollIntoView({ block: "nearest" });
      if (event.detail === 0 && mark.href) {
        cameFrom = mark;
        chosen.focus({ preventScroll: true });
      }
    });
  }

  addEventListener("keydown", (event) => {
    if (event.key === "Escape") cameFrom?.focus();
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const index = badges.indexOf(document.activeElement);
    if (step === undefined || index < 0 || event.altKey || event.metaKey) return;
    event.preventDefault();
    badges[index + step]?.focus();
  });
}
