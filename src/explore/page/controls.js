// The scenario's figures. Elements are updated in place, so that focus and drags outlast an answer.

export function fromTemplate(id) {
  return document.getElementById(id).content.firstElementChild.cloneNode(true);
}

// Makes the parent's children one for each item, keeping those whose keys are there already.
export function keepInStep(parent, items, keyOf, create, update) {
  const keys = items.map(keyOf);
  const kept = new Map();
  for (const child of [...parent.children]) {
    if (keys.includes(child.dataset.key)) kept.set(child.dataset.key, child);
    else child.remove();
  }
  items.forEach((item, index) => {
    const child = kept.get(keys[index]) || create(item);
    child.dataset.key = keys[index];
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index]);
    update(child, item);
  });
}

function slidersOf(element) {
  return [...element.querySelectorAll("[type=range]")];
}

function createControl(ask) {
  const element = fromTemplate("control");
  const box = element.querySelector("[type=text]");
  const set = (value) => ask({ changes: [[element.control.path, value]] }, element.control.path);
  box.addEventListener("input", () => { element.typing = true; });
  box.addEventListener("blur", () => { element.typing = false; });
  box.addEventListener("change", () => {
    element.typing = false;
    set(box.value);
  });
  element.querySelector("select").addEventListener("change", (event) => set(event.target.value));
  element.querySelector(".slider").addEventListener("input", ({ target }) => {
    // The other thumb keeps its own value, which need not lie on a step.
    element.thumbs[slidersOf(element).indexOf(target)] = target.value;
    const ends = [...new Set(element.thumbs)].sort((a, b) => (Number(a) < Number(b) ? -1 : 1));
    box.value = ends.map((end) => end + element.suffix).join(" to ");
    element.slid = box.value;
    set(box.value);
  });
  element.querySelector(".pin").addEventListener("click", () => {
    if (element.control.pin) {
      element.unpinned = element.typed;
      set(element.control.pin);
    } else if (element.unpinned && element.unpinned.includes(" to ")) {
      set(element.unpinned);
    } else {
      ask({ undo: element.control.path });
    }
  });
  return element;
}

function updateSlider(element, { slider, label }) {
  const track = element.querySelector(".slider");
  track.hidden = !slider;
  // A scale that moved under the pointer would run away from it.
  const isInHand = track.contains(document.activeElement) && element.typed === element.slid;
  if (!slider || (isInHand && element.slid)) return;
  const isRange = slider.thumbs.length > 1;
  Object.assign(element, { suffix: slider.suffix, thumbs: [...slider.thumbs] });
  track.classList.toggle("range", isRange);
  slidersOf(element).forEach((input, index) => {
    const { min, max, step, thumbs } = slider;
    Object.assign(input, { min, max, step, value: thumbs[index], hidden: !thumbs[index] });
    input.setAttribute("aria-label", isRange ? `${label}, ${["low", "high"][index]} end` : label);
  });
}

function updateControl(element, control, { typed, problems }) {
  const problem = problems.filter((it) => it.path === control.path).map((it) => it.text).join(" ");
  const [box, select, pin] = element.querySelectorAll("[type=text], select, .pin");
  const field = control.choices ? select : box;
  Object.assign(element, { control, typed: typed.get(control.path) });
  element.classList.toggle("changed", typed.has(control.path));
  element.querySelector(".name").textContent = control.label;
  element.querySelector("label").title = `${control.path}\n${control.help}`;
  element.querySelector(".hint").textContent = control.hint || "";
  element.querySelector(".problem").textContent = problem;
  box.hidden = field !== box;
  select.hidden = field !== select;
  box.placeholder = control.placeholder || "left out";
  keepInStep(select, ["", ...(control.choices || [])], (choice) => choice,
    (choice) => new Option(choice || box.placeholder, choice), () => {});
  field.setAttribute("aria-invalid", Boolean(problem));
  const isPending = problems.length > 0 && typed.has(control.path);
  if (!element.typing) field.value = isPending ? element.typed : control.text;
  updateSlider(element, control);
  pin.hidden = !control.slider;
  pin.textContent = control.pin ? "Pin" : control.pinned ? "Unpin" : "";
  pin.title = control.pin ? `Fix it at ${control.pin}` : "Make it uncertain again";
  pin.setAttribute("aria-label", `${pin.textContent} ${control.label}`);
}

let toOpen = null; // the key of a group that is being added

function createButton(ask) {
  const element = document.createElement("button");
  element.addEventListener("click", () => {
    toOpen = element.button.opens;
    if (!toOpen) document.querySelector("[data-key=add] button").focus({ preventScroll: true });
    ask({ changes: element.button.changes });
  });
  return element;
}

function createGroup(group) {
  const element = fromTemplate(group.title ? "group" : "plain-group");
  if (group.title) element.querySelector("summary").textContent = group.title;
  element.open = Boolean(group.open);
  return element;
}

// `state` has the values typed, by path, and the problems.
export function showControls(groups, state, ask) {
  const update = (element, group) => {
    keepInStep(element.querySelector(".controls"), group.controls, (control) => control.path,
      () => createControl(ask), (child, control) => updateControl(child, control, state));
    keepInStep(element.querySelector(".buttons"), group.buttons, (button) => button.label,
      () => createButton(ask),
      (child, button) => Object.assign(child, { button, textContent: button.label }));
    if (group.key !== toOpen) return;
    toOpen = null;
    element.open = true;
    element.querySelector("summary").focus();
    element.scrollIntoView({ block: "start" });
  };
  keepInStep(document.getElementById("groups"), groups, (group) => group.key, createGroup, update);
}
