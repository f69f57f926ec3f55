// Keys only press the buttons that are on the page, so the board works the same without this file.
"use strict";

const stops = [...document.querySelectorAll(".stop")];
let current = null;

function choose(stop) {
  current?.classList.remove("current");
  current = stop;
  stop.classList.add("current");
}

function goTo(index) {
  if (!stops.length) return;
  choose(stops[Math.max(0, Math.min(index, stops.length - 1))]);
  current.focus({ preventScroll: true });
  current.scrollIntoView({ block: "nearest" });
}

for (const hint of document.querySelectorAll(".keys")) hint.hidden = false;
for (const stop of stops) stop.addEventListener("focusin", () => choose(stop));

const returnedTo = /^#story-(\d+)$/.exec(location.hash);
if (returnedTo) goTo(returnedTo[1] - 1);
else if (stops.length) choose(stops[0]);

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select, textarea")) return;
  const key = event.key.toLowerCase();
  if (key === "j" || key === "k") {
    goTo(stops.indexOf(current) + (key === "j" ? 1 : -1));
  } else if (event.repeat) {
    // A key held down must not reject one story after another.
  } else if (key === "z") {
    document.querySelector('[data-key="z"]')?.click();
  } else if (key === "enter" && event.target === current) {
    current.querySelector('h3 a[href^="/"]')?.click();
  } else if (current && ["s", "u", "r"].includes(key)) {
    // After scrolling by mouse, show which story the key would mark instead of marking it unseen.
    const { top, bottom } = current.getBoundingClientRect();
    if (stops.length > 1 && (bottom < 0 || top > innerHeight)) goTo(stops.indexOf(current));
    else current.querySelector(`[data-key="${key}"]`)?.click();
  }
});
