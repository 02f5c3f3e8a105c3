// Keeps a page current. While someone reads, its rows change where they stand, and whatever
// would reorder them waits behind a button.

const POLL_MS = 10_000;
const TIMEOUT_MS = 30_000;

const main = document.querySelector("main");
const waiting = document.getElementById("news-waiting");
const offline = document.getElementById("offline");
let fetched = ""; // the page as last served
let isShownInFull = true;
let lastPointerMove = -Infinity;

function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time[data-local]")) {
    const date = new Date(time.dateTime);
    const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    time.title = time.textContent;
    time.textContent = date.toLocaleString(undefined, {
      year, month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23",
    });
  }
}

function freshPage() {
  const page = new DOMParser().parseFromString(fetched, "text/html");
  showLocalTimes(page);
  for (const details of main.querySelectorAll("details[open]")) {
    page.getElementById(details.id)?.setAttribute("open", "");
  }
  return page;
}

function isBeingRead() {
  return (
    scrollY > 0 ||
    main.contains(document.activeElement) ||
    getSelection().toString() !== "" ||
    (main.matches(":hover") && performance.now() - lastPointerMove < POLL_MS)
  );
}

function showAll(page) {
  main.replaceChildren(...page.querySelector("main").childNodes);
  waiting.hidden = isShownInFull = true;
}

function updateInPlace(page) {
  const order = (root) => [...root.querySelectorAll("[data-news] > [id]")].map((row) => row.id);
  const [shown, fresh] = [order(main), order(page)];
  const added = fresh.filter((id) => !shown.includes(id)).length;
  const [one, many] = page.querySelector("[data-news]")?.dataset.news.split(",") ?? [];
  waiting.textContent = added ? `Show ${added} new ${added > 1 ? many : one}` : "Show the new order";
  waiting.hidden = shown.join() === fresh.join();
  isShownInFull = false;

  const rows = [...main.querySelectorAll("[data-row]")];
  const anchor = rows.find((row) => row.getBoundingClientRect().top >= 0);
  const top = anchor?.getBoundingClientRect().top;
  for (const row of rows) updateRow(row, page.getElementById(row.id));
  if (anchor && scrollY > 0) scrollBy(0, anchor.getBoundingClientRect().top - top);
}

function updateRow(row, fresh) {
  const isSelected = getSelection().toString() !== "" && getSelection().containsNode(row, true);
  if (!fresh || isSelected || row.isEqualNode(fresh)) return;
  const controls = () => [...row.querySelectorAll("a, summary")];
  const focused = controls().indexOf(document.activeElement);
  row.replaceChildren(...fresh.childNodes);
  controls()[focused]?.focus({ preventScroll: true });
}

async function refresh() {
  if (document.hidden) return;
  const before = fetched;
  try {
    // Built from the origin, as fetch refuses an address that holds a password.
    const address = location.origin + location.pathname + location.search;
    const response = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (response.status === 404) return; // retention took this story; what is shown still reads
    if (!response.ok) throw new Error(response.statusText);
    fetched = await response.text();
    offline.hidden = true;
  } catch {
    offline.hidden = false;
    return;
  }
  if (fetched === before && isShownInFull) return;
  const page = freshPage();
  document.title = page.title;
  if (isBeingRead() && main.querySelector("[data-news] > [id]")) updateInPlace(page);
  else showAll(page);
}

showLocalTimes(document);
if (main.hasAttribute("data-live")) {
  setInterval(refresh, POLL_MS);
  document.addEventListener("visibilitychange", refresh);
  main.addEventListener("pointermove", () => (lastPointerMove = performance.now()));
  waiting.addEventListener("click", () => {
    const known = new Set([...main.querySelectorAll("[id]")].map((row) => row.id));
    showAll(freshPage());
    const rows = [...main.querySelectorAll("[data-news] > [id]")];
    const first = rows.find((row) => !known.has(row.id)) ?? rows[0];
    first?.scrollIntoView({ block: "center" });
    first?.querySelector("a")?.focus({ preventScroll: true });
  });
}
