// @ts-check
// Shows what the worker's Python says, and stores what it asks to. It decides nothing.
// The app's `storing` script follows this one, and gives `storage`, `stored`, `store`,
// `hasBeenHere` and `NOT_STORED`.

/** @param {string} id @returns {any} */
const byId = (id) => document.getElementById(id);
/** @type {Settings} */
const settings = JSON.parse(byId("settings").textContent);
/** @type {HTMLElement} */
const log = byId("log");
/** @type {HTMLInputElement} */
const box = byId("line");

// ---- Showing

/** @param {string} kind */
function bubble(kind) {
  const element = document.createElement("div");
  element.className = kind;
  log.append(element);
  return element;
}

/** The start of a long reply comes into view, and otherwise its end. @param {HTMLElement} first */
function reveal(first) {
  log.scrollTop = Math.min(first.offsetTop - log.offsetTop - 12, log.scrollHeight);
}

/** @param {Reply} reply @param {HTMLElement} [said] */
function show(reply, said) {
  const element = reply.html ? bubble("tutor") : log;
  // When a control that had the focus goes, the keyboard carries on from the reply, or in its cells.
  const carryOn = () => {
    const cell =
      reply.html &&
      document.activeElement?.matches('[type="text"]') &&
      element.querySelector("input");
    (cell || element).focus({ preventScroll: !cell });
  };
  if (reply.html) {
    element.tabIndex = -1;
    element.innerHTML = reply.html;
    reveal(said ?? element);
  }
  for (const [id, html] of Object.entries(reply.swaps)) {
    byId(id).innerHTML = html;
    byId(id)
      .parentElement.querySelector(":scope > [data-slide]")
      ?.setAttribute("aria-valuetext", byId(id).textContent);
  }
  for (const group of log.querySelectorAll("[data-group]:not(.over)")) {
    if (Number(/** @type {HTMLElement} */ (group).dataset.group) === reply.live) continue;
    if (group.contains(document.activeElement)) carryOn();
    group.classList.add("over");
    // One by one: a wide table in a disabled fieldset would count as out of the keyboard's reach.
    for (const control of group.querySelectorAll("input, button"))
      control.setAttribute("disabled", "");
  }
  const buttons = byId("buttons");
  if (buttons.innerHTML !== reply.buttons) {
    const hadFocus = buttons.contains(document.activeElement);
    buttons.innerHTML = reply.buttons;
    buttons.scrollLeft = 0;
    if (hadFocus) carryOn();
  }
  byId("status").textContent = reply.status;
  for (const tab of document.querySelectorAll("nav button")) {
    const isCurrent = /** @type {HTMLElement} */ (tab).dataset.act === reply.place;
    tab.setAttribute("aria-current", isCurrent ? "page" : "false");
  }
  if (reply.download) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([reply.download.text]));
    link.download = reply.download.name;
    link.click();
  }
}

// ---- Keeping bytecode

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** It only saves time, so any failure is passed over. @param {string} name @param {unknown} [content] */
async function cached(name, content) {
  try {
    const opening = indexedDB.open(`bytecode of ${settings.app}`, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    const cache = (await done(opening)).transaction("files", "readwrite").objectStore("files");
    if (content !== undefined) cache.put({ build: settings.build, content }, name);
    const kept = content === undefined && (await done(cache.get(name)));
    return kept?.build === settings.build ? kept.content : undefined;
  } catch {
    return undefined;
  }
}

// ---- Asking Python

const worker = new Worker(
  URL.createObjectURL(new Blob([settings.worker], { type: "text/javascript" })),
);

/** @param {object} message @param {Transferable[]} [given] @returns {Promise<Reply>} */
function posted(message, given = []) {
  return new Promise((resolve, reject) => {
    worker.onerror = (event) => reject(event.message);
    worker.onmessage = ({ data }) => {
      if (data.keep) cached(data.keep, data.content);
      else if (data.error) reject(data.error);
      else resolve(JSON.parse(data.reply));
    };
    worker.postMessage(message, given);
  });
}

/** A reply is stored before it is shown. @param {object} request */
async function asked(request) {
  const kept = await stored().catch(() => undefined);
  if (!kept) storage = "refused";
  const reply = await posted({ request: JSON.stringify({ ...request, ...kept, storage }) });
  try {
    await store(reply);
    byId("trouble").textContent = "";
  } catch {
    storage = "refused";
    byId("trouble").textContent = NOT_STORED;
  }
  return reply;
}

/** @type {Promise<unknown>} Each request waits for the one before it. */
let queue = Promise.resolve();
let unanswered = 0;
let isUsable = true; // false if the lines that are waiting were typed at a question that has gone

/** @param {() => Promise<void>} job */
function inTurn(job) {
  log.setAttribute("data-busy", String(++unanswered));
  queue = queue
    .then(job)
    .catch((error) => {
      console.error(error);
      byId("trouble").textContent ||=
        "Something went wrong with that. Try again, or reload the page.";
    })
    .finally(() => {
      if (--unanswered) return;
      log.removeAttribute("data-busy");
      isUsable = true;
    });
}

/** @param {string} line @param {string} [label] */
function say(line, label = line) {
  const said = label ? bubble("student") : undefined;
  if (said) {
    said.textContent = label;
    reveal(said);
  }
  inTurn(async () => {
    if (isUsable && started) {
      const reply = await asked({ line });
      if (said) log.append(said);
      show(reply, said);
    } else {
      said?.remove();
      box.value = [box.value, line].filter(Boolean).join("; ");
    }
  });
}

/** @param {string} act @param {string} [value] */
function perform(act, value = "") {
  inTurn(async () => void (started && show(await asked({ act, value }))));
}

/** The browser refuses a file that does not have its hash. @param {[string, string]} file */
async function download([name, integrity]) {
  const response = await fetch(settings.address + name, { integrity, credentials: "omit" });
  if (!response.ok) throw new Error(`${name} gave ${response.status}`);
  return [name, await response.arrayBuffer()];
}

let started = false;
async function start() {
  /** @type {Record<string, string>} */
  const packed = {};
  for (const holder of document.querySelectorAll("script[data-file]")) {
    packed[/** @type {HTMLElement} */ (holder).dataset.file ?? ""] = holder.textContent ?? "";
    holder.remove();
  }
  const first = /** @type {HTMLElement} */ (log.firstElementChild);
  const link = [...new URLSearchParams(location.hash.slice(1)).keys()].join();
  const isElsewhere = Boolean(link) || (await hasBeenHere());
  if (isElsewhere) first.innerHTML = '<p class="aside">Finding your place…</p>';
  const [compiled = {}, library] = await Promise.all([cached("compiled"), cached("library")]);
  try {
    const given = library ? { "python_stdlib.zip": library } : {};
    const lacking = Object.entries(settings.hashes).filter(
      ([name]) => !(name in packed || name in given),
    );
    Object.assign(given, Object.fromEntries(await Promise.all(lacking.map(download))));
    await posted(
      { start: { address: settings.address, given, packed, compiled } },
      Object.values(given),
    );
  } catch (error) {
    const why = packed["pyodide.mjs"]
      ? "start. Use"
      : `be loaded from ${new URL(settings.address).host}. Check your connection and any content blocker, use`;
    const cause = String(error).trim().split("\n").at(-1);
    byId("trouble").textContent =
      `I can't answer, as Python could not ${why} an up-to-date browser, and reload. (${cause})`;
    throw error;
  }
  const reply = await asked({ act: "start", value: link });
  started = true;
  const isAsShown = !isElsewhere && reply.html.startsWith(settings.first);
  isUsable = isAsShown || isElsewhere;
  if (isAsShown) reply.html = reply.html.slice(settings.first.length);
  else first.remove();
  show(reply);
  const isSafe = await navigator.storage?.persisted?.().catch(() => false);
  if (!isSafe && storage === "safe") storage = "evictable";
}

// ---- Listening

/** @type {HTMLInputElement} */
let typingIn = box;
document.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement && target.type === "text") typingIn = target;
});

// The keys for signs leave the phone's keyboard where it is.
document.addEventListener("pointerdown", (event) => {
  if (event.target instanceof Element && event.target.closest("[data-key]")) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  const { key, line, act } = button?.dataset ?? {};
  if (key) {
    const field = typingIn.matches(":enabled") ? typingIn : box;
    field.setRangeText(key, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
    field.focus();
  } else if (line !== undefined && !(started && unanswered)) {
    say(line, button?.textContent ?? line); // a second tap must not answer the next part
  } else if (act === "load") {
    byId("file").click();
  } else if (act) {
    perform(act);
  }
});

// A slider has at most one request waiting, which sends wherever it has got to by its turn.
const sliding = new Set();
log.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.dataset.slide || sliding.has(target)) return;
  sliding.add(target);
  inTurn(async () => {
    sliding.delete(target);
    if (target.disabled) return;
    const reply = await asked({ act: target.dataset.slide, value: target.value });
    const { top } = target.getBoundingClientRect();
    show(reply);
    // A picture above may have changed its height, and the slider must stay under the finger.
    log.scrollTop += target.getBoundingClientRect().top - top;
  });
});

byId("file").addEventListener("change", async () => {
  const [file] = byId("file").files;
  if (file) perform("load", await file.text());
  byId("file").value = "";
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.id === "say") {
    say(box.value);
    box.value = "";
    return;
  }
  if (started && unanswered) return;
  const fields = [...form.querySelectorAll("input")];
  const given = fields.filter((field) => field.type !== "checkbox" || field.checked);
  const values = given.map((field) => field.value.trim());
  const { between = "", empty = "" } = form.querySelector("button")?.dataset ?? {};
  const line = values.slice(0, [...values, ""].indexOf("")).join(between) || empty;
  if (form.dataset.act) perform(form.dataset.act, line);
  else if (line) say(line);
  else fields[0].focus();
});

// Lines of working that are pasted together are one piece of work, which the box would run together.
box.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text").trim() ?? "";
  if (!text.includes("\n")) return;
  event.preventDefault();
  box.setRangeText(
    text.split(/\s*\n\s*/).join("; "),
    box.selectionStart ?? 0,
    box.selectionEnd ?? 0,
    "end",
  );
});

addEventListener("hashchange", () => location.reload());

inTurn(start);
