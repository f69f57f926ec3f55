// Sends forms without a page reload, and lets keys press their buttons. The board works without this file.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const stopOf = (id) => all(".stop").find((stop) => stop.dataset.story === id);

// The cursor is a story's id, never a place in the list, which a scout or a colleague can reorder.
let cursor = null;
let queue = Promise.resolve();
let pending = 0;
// The states that this tab's own marks led to, so that a second key sent before the answer is not stale.
const ownChanges = new Map();

function choose(stop) {
  cursor = stop?.dataset.story ?? null;
  for (const each of all(".stop")) each.classList.toggle("current", each === stop);
  // Back then returns to the same story.
  if (history.state?.cursor !== cursor) history.replaceState({ cursor }, "");
}

function goTo(stop) {
  if (!stop) return;
  choose(stop);
  stop.focus({ preventScroll: true });
  stop.scrollIntoView({ block: stop.offsetHeight > innerHeight * 0.8 ? "start" : "nearest" });
}

function shareInView(stop) {
  const { top, bottom, height } = stop.getBoundingClientRect();
  return (Math.min(bottom, innerHeight) - Math.max(top, 0)) / Math.min(height, innerHeight);
}

// Its title is on screen with much of the rest, or it fills the screen.
function isInView(stop) {
  const title = stop.querySelector("h3").getBoundingClientRect();
  const hasTitle = title.top >= 0 && title.bottom <= innerHeight;
  return stop.matches(".only") || shareInView(stop) >= (hasTitle ? 0.4 : 0.9);
}

const storyInView = () => all(".stop").find(isInView) ?? all(".stop").find((stop) => shareInView(stop) > 0);

function prepare() {
  for (const hint of all(".keys")) hint.hidden = false;
  const style = { dateStyle: "medium", timeStyle: "short" };
  for (const time of all("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
  }
}

function showProblem(message) {
  const alert = Object.assign(document.createElement("p"), { className: "done stale", textContent: message });
  alert.setAttribute("role", "alert");
  document.querySelector("[data-part=notice]").replaceChildren(alert);
}

// Puts the server's new page in place of this one, and keeps the cursor, the scroll position and unsent text.
function swap(page, sent) {
  const order = all(".stop").map((stop) => stop.dataset.story);
  const places = new Map(all(".stop").map((stop) => [stop.dataset.story, stop.getBoundingClientRect().top]));
  const drafts = all("main :is(input, textarea)[id]").filter(
    (field) => field.value !== field.defaultValue && sent.fields.get(field.name) !== field.value,
  );
  const opened = all("main details[id][open]").map((details) => details.id);
  const focused = document.activeElement.closest(".stop") ? null : document.activeElement.id;

  for (const part of ["main", "[data-part=top]", "[data-part=notice]"]) {
    document.querySelector(part).replaceWith(page.querySelector(part));
  }
  prepare();
  for (const { id, value } of drafts) Object.assign(document.getElementById(id) ?? {}, { value });
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  // The second half of a double click must not land on whatever has moved under the pointer.
  document.querySelector("[data-part=notice]").classList.add("settling");

  const isRefused = Boolean(document.querySelector(".done.stale"));
  let stop = stopOf(sent.undone) ?? stopOf(cursor);
  const place = places.get(cursor);
  // Only this person's own mark moves the cursor on, and never one that was refused.
  if (!stop && cursor === sent.story && !isRefused) {
    const at = order.indexOf(cursor);
    stop = [...order.slice(at + 1), ...order.slice(0, at).reverse()].map(stopOf).find(Boolean);
  }
  choose(stop);
  if (stop && sent.undone) goTo(stop);
  else if (stop && sent.story && place !== undefined) scrollBy(0, stop.getBoundingClientRect().top - place);
  (focused ? document.getElementById(focused) : stop)?.focus({ preventScroll: true });
}

async function send(action, fields) {
  const story = fields.has("seen") ? fields.get("id") : null;
  const change = `${story} ${fields.get("seen")}`;
  if (ownChanges.has(change)) fields.set("seen", ownChanges.get(change));
  if (fields.has("done")) fields.set("done", new URLSearchParams(location.search).get("done") ?? "");
  const undone = action === "/undo" ? document.querySelector("form.done")?.dataset.story : null;
  if (action === "/undo" && !undone) return;
  try {
    const response = await fetch(action, { method: "POST", body: fields });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!response.ok) return showProblem(page.getElementById("problem").textContent);
    const address = new URL(response.url);
    address.searchParams.delete("stale");
    swap(page, { fields, story, undone });
    history.replaceState({ cursor }, "", address);
    const done = document.querySelector("form.done");
    if (story && done?.dataset.story === story) ownChanges.set(change, done.dataset.seen);
  } catch {
    showProblem(document.querySelector("[data-offline]").dataset.offline);
  }
}

// Shows a language model's result once it has finished. This waits its turn behind any change on its way.
async function poll() {
  if (!document.querySelector("[data-waiting]")) return;
  try {
    const response = await fetch(location.href);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (page.querySelector("[data-waiting]")) return;
    if (response.ok && !response.redirected) swap(page, { fields: new URLSearchParams() });
    else location.reload();
  } catch {
    showProblem(document.querySelector("[data-offline]").dataset.offline);
  }
}

function keepPolling() {
  setTimeout(() => (queue = queue.then(poll)).then(keepPolling), 1500);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-live]")) return;
  event.preventDefault();
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  const fields = new URLSearchParams(new FormData(form, event.submitter));
  if (form.closest(".stop")) choose(form.closest(".stop"));
  pending += 1;
  document.body.setAttribute("aria-busy", "true");
  queue = queue
    .then(() => send(form.getAttribute("action"), fields))
    .then(() => {
      if (--pending) return;
      ownChanges.clear();
      document.body.removeAttribute("aria-busy");
    });
});

// However slow this system's double click is, its second half presses nothing.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("[data-live] button")) event.preventDefault();
});

document.addEventListener("focusin", (event) => {
  const stop = event.target.closest?.(".stop");
  if (stop) choose(stop);
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select, textarea")) return;
  const key = event.key.toLowerCase();
  const [stops, stop] = [all(".stop"), stopOf(cursor)];
  if (key === "j" || key === "k") {
    const isNear = stop && (shareInView(stop) > 0 || !storyInView());
    goTo(isNear ? (stops[stops.indexOf(stop) + (key === "j" ? 1 : -1)] ?? stop) : (storyInView() ?? stops[0]));
  } else if (event.repeat) {
    // A key held down must not reject one story after another.
  } else if (key === "z") {
    document.querySelector('[data-key="z"]')?.click();
  } else if (key === "enter" && event.target === stop && isInView(stop)) {
    stop.querySelector('h3 a[href^="/"]')?.click();
  } else if (["s", "u", "r"].includes(key)) {
    // When the cursor is out of sight, the key only shows which story it would mark.
    if (stop && isInView(stop)) stop.querySelector(`[data-key="${key}"]`)?.click();
    else goTo(storyInView() ?? stop ?? stops[0]);
  }
});

// A page restored by Back would show marks as they were.
addEventListener("pageshow", (event) => event.persisted && location.reload());

prepare();
keepPolling();
if (history.state && "cursor" in history.state) {
  const stop = stopOf(history.state.cursor);
  choose(stop);
  stop?.focus({ preventScroll: true });
} else {
  choose(all(".stop")[0]);
}
