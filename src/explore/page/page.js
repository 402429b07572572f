// Sends what the user asks, and shows what the program answers. Every figure arrives as text.
import { fromTemplate, keepInStep, showControls } from "./controls.js";

const byId = (id) => document.getElementById(id);

const parts = {}; // by name, each with the revision of the question that it answers
let revision = 0; // the latest that is known
const queue = []; // the first is on its way
let lost = false;

function notify(text) {
  byId("notice").textContent = text;
}

async function request(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

// A question with a subject replaces one on that subject that has not been sent yet.
async function ask(question, subject) {
  if (subject && queue.length > 1 && queue[queue.length - 1].subject === subject) queue.pop();
  if (queue.push({ question, subject }) > 1) return;
  notify("");
  showState();
  while (queue.length > 0) {
    try {
      const body = JSON.stringify(queue[0].question);
      const reply = await (await request("ask", { method: "POST", body })).json();
      if (reply.revision > revision) revision = reply.revision;
    } catch (error) {
      notify(`That was not changed: ${error.message}`);
    }
    queue.shift();
  }
  showState();
}

function isCurrent(name) {
  return name in parts && parts[name].revision === revision;
}

function contentOf(name, otherwise) {
  return name in parts ? parts[name].content : otherwise;
}

// HTML comes from the report's writer, which has escaped all that a user wrote.
function setHtml(id, html) {
  const element = byId(id);
  if (element.shown !== html) Object.assign(element, { innerHTML: html, shown: html });
}

// A picture has no height until it is decoded, and the page would jump.
async function setCharts(id, html) {
  const fresh = Object.assign(document.createElement("div"), { innerHTML: html });
  byId(id).due = fresh;
  await Promise.all([...fresh.querySelectorAll("img")].map((it) => it.decode().catch(() => {})));
  if (byId(id).due === fresh) byId(id).replaceChildren(fresh);
}

function showVendors({ html, names }) {
  const focused = byId("vendors").contains(document.activeElement) && document.activeElement;
  byId("vendors").innerHTML = html;
  const rows = byId("vendors").querySelectorAll("tbody tr");
  names.forEach((vendor, index) => {
    const button = Object.assign(document.createElement("button"), { textContent: vendor });
    button.addEventListener("click", () => ask({ vendor }));
    rows[index].cells[0].replaceChildren(button);
    if (focused && focused.textContent === vendor) button.focus({ preventScroll: true });
  });
}

const SHOW = {
  answer(answer) {
    document.title = byId("title").textContent = answer.title;
    byId("held").hidden = !answer.sizes_held;
    keepInStep(byId("tiles"), answer.tiles, (tile) => tile.label, () => fromTemplate("tile"),
      (element, tile) => Object.entries(tile).forEach(([name, text]) => {
        element.querySelector(`.${name}`).textContent = text;
      }));
    ["verdict", "tables", "warnings"].forEach((id) => setHtml(id, answer[id]));
  },
  advice: (html) => setHtml("advice", html),
  charts: (charts) => ["saving", "others"].forEach((id) => setCharts(id, charts[id])),
  vendors: showVendors,
  flags(flags) {
    byId("flags").textContent = flags;
    byId("as-flags").hidden = !flags;
  },
  changes(changes) {
    byId("changed").hidden = changes.length === 0;
    keepInStep(byId("changes"), [...new Map(changes)].reverse(), ([path]) => path, ([path]) => {
      const element = fromTemplate("change");
      element.firstChild.setAttribute("aria-label", `Undo ${path}`);
      element.firstChild.addEventListener("click", () => {
        byId("reset").focus();
        ask({ undo: path });
      });
      return element;
    }, (element, [path, value]) => {
      element.lastChild.textContent = `${path}: ${value || "left out"}`;
    });
  },
};

function showProblems(problems) {
  byId("problems").hidden = !lost && problems.length === 0;
  byId("trouble").textContent =
    lost ? "buygate cannot be reached, so this is its last answer. Reload, or start it again."
      : isCurrent("answer") ? "This answer could not be finished."
        : "answer" in parts ? "This is the last good answer. For a new one, mend this or undo it:"
          : "There is no answer yet, because of this:";
  byId("problems").lastChild.replaceChildren(...problems.map(
    ({ text }) => Object.assign(document.createElement("li"), { textContent: text })));
}

function showState() {
  const problems = contentOf("problems", []);
  const settled = queue.length === 0 && isCurrent("problems");
  showProblems(problems);
  for (const element of document.querySelectorAll("[data-part]")) {
    element.classList.toggle("stale", lost || !isCurrent(element.dataset.part));
  }
  byId("status").textContent =
    !isCurrent("problems") ? "Working…" : isCurrent("answer") ? parts.answer.content.status : "";
  document.body.setAttribute("aria-busy", !(settled && isCurrent("done")));
  if (settled) {
    const typed = new Map(contentOf("changes", []));
    showControls(contentOf("controls", []), { typed, problems }, ask);
  }
}

async function listen() {
  try {
    for (let version = 0; ;) {
      const news = await (await request(`news?after=${version}`)).json();
      version = news.version;
      if (news.revision > revision) revision = news.revision;
      Object.assign(parts, news.parts);
      for (const [name, part] of Object.entries(news.parts)) {
        if (name in SHOW) SHOW[name](part.content);
      }
      showState();
    }
  } finally {
    lost = true;
    showState();
  }
}

// Neither flags nor a file can hold the sizes of each option.
function sizesNote() {
  return byId("held").hidden ? "" : " Open sizes are chosen again there, so figures may differ.";
}

async function download(button) {
  const name = button.dataset.download;
  if (button.getAttribute("aria-disabled") === "true") return;
  button.setAttribute("aria-disabled", true);
  notify(`Making ${name}…`);
  try {
    const href = URL.createObjectURL(await (await request(name)).blob());
    Object.assign(document.createElement("a"), { href, download: `changed-${name}` }).click();
    const from = isCurrent("answer") ? "" : ", from the last good answer";
    notify(`Made changed-${name}${from}.${sizesNote()}`);
  } catch (error) {
    notify(`That could not be made: ${error.message}`);
  }
  button.setAttribute("aria-disabled", false);
}

async function copyFlags() {
  const flags = contentOf("flags", "");
  try {
    if (flags) await navigator.clipboard.writeText(flags);
    notify(flags ? `Copied, for buygate run.${sizesNote()}` : "Nothing has changed.");
  } catch (error) {
    notify("The browser would not copy them. They are at the foot of the answer.");
  }
}

byId("reset").addEventListener("click", () => ask({ reset: true }));
byId("choose").addEventListener("click", () => {
  byId("results").focus();
  ask({ choose: true });
});
byId("copy").addEventListener("click", copyFlags);
for (const button of document.querySelectorAll("[data-download]")) {
  button.addEventListener("click", () => download(button));
}
listen().catch(() => {});
