"use strict";
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const form = document.querySelector("form");
const findings = all(".finding");
const parts = new Map(
  all("[data-findings]").map((part) => [part, (part.dataset.findings.match(/\d+/g) ?? []).map((n) => findings[n])]),
);

function filter() {
  const chosen = new FormData(form);
  const text = chosen.get("text").trim().toLowerCase();
  const holdsText = (element) => element.textContent.toLowerCase().includes(text);
  const fits = (finding, key) => !chosen.has(key) || chosen.getAll(key).includes(finding.dataset[key]);
  const narrowed = chosen.has("severity") || chosen.has("rule");

  for (const finding of findings) {
    finding.hidden = !(fits(finding, "severity") && fits(finding, "rule") && holdsText(finding));
  }
  const isLive = (part) => parts.get(part).some((finding) => !finding.hidden);
  for (const part of parts.keys()) part.classList.toggle("muted", !isLive(part));
  for (const lane of all(".lane")) {
    lane.hidden = !all("[data-findings]", lane).some(isLive) && (narrowed || !holdsText(lane));
  }
  for (const box of all(".group, .idle")) box.hidden = all(".lane", box).every((lane) => lane.hidden);
  for (const idle of all(".idle")) idle.open ||= Boolean(text);
  count("#findings", findings);
  count("#map", all(".lane"));
}

function count(pane, items) {
  const shown = items.filter((item) => !item.hidden).length;
  document.querySelector(`${pane} output`).value = shown < items.length ? `${shown} of ${items.length}` : shown;
}

function select(finding) {
  for (const other of findings) other.classList.toggle("selected", other === finding);
  for (const [part, passing] of parts) {
    const more = part.closest(".more");
    if (part.classList.toggle("selected", passing.includes(finding)) && more) more.open = true;
  }
}

// Where the panes are stacked, scrolling to the map would take the reader from the finding.
function showOnMap() {
  const map = document.querySelector("#map");
  const end = map.querySelector(".sink.selected") ?? map.querySelector(".agent.selected");
  if (end) map.scrollTop += end.getBoundingClientRect().top - map.getBoundingClientRect().top - map.clientHeight / 2;
}

function follow(hash) {
  const target = document.getElementById(hash.slice(1));
  if (target?.closest("[hidden]")) reset();
  if (findings.includes(target)) {
    target.open = true;
    select(target);
  }
}

function reset() {
  form.reset();
  filter();
}

for (const finding of findings) {
  finding.querySelector("summary").addEventListener("click", () => {
    select(finding.open ? null : finding);
    showOnMap();
  });
}
for (const link of all("a[href]")) link.addEventListener("click", () => follow(link.hash));
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
form.querySelector("button").addEventListener("click", reset);
addEventListener("beforeprint", () => all(".finding, .note, .more, .idle").forEach((each) => (each.open = true)));
form.hidden = false;
follow(location.hash);
