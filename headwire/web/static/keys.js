// j and k move between stories or articles, and / goes to the search box.

function step(direction) {
  const links = [...document.querySelectorAll("[data-step]")].filter((a) => a.checkVisibility());
  const current = links.indexOf(document.activeElement);
  const next =
    current < 0
      ? links.find((link) => link.getBoundingClientRect().top > 0)
      : links[current + direction];
  next?.focus();
}

const actions = {
  j: () => step(1),
  k: () => step(-1),
  "/": () => [...document.querySelectorAll("input[type=search]")].at(-1).focus(),
};

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input");
  if (isTyping && event.key === "Escape") event.target.blur();
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !actions[event.key]) return;
  event.preventDefault();
  actions[event.key]();
});
