// @ts-check
// Storing for page.js, in a SCORM 1.2 LMS. No work is kept in the browser, which may be shared.

/** @typedef {Record<string, (...given: string[]) => unknown>} Lms */

const NOT_STORED =
  "Your marks are not being recorded: this page cannot reach your course's gradebook.";
const CORE = ["student_id", "credit", "lesson_mode", "lesson_status", "score.raw"];
const READ = [...CORE.map((name) => `cmi.core.${name}`), "cmi.suspend_data"];

/** Up the parents, and then up those of whatever opened them. @returns {Lms | undefined} */
function findLms() {
  /** @type {Set<any>} */
  const windows = new Set([window]);
  for (const each of windows) {
    try {
      if (each.API) return each.API;
    } catch {} // it has another origin, but its parent may have ours
    const onward = each.parent === each ? each.opener : each.parent;
    if (onward) windows.add(onward);
  }
}

const lms = findLms();
const openedAt = performance.now();
/** @param {string} name @param {string[]} given */
const succeeds = (name, ...given) => String(lms?.[name](...given)) === "true";

let storage = "safe";
let isOpen = succeeds("LMSInitialize", "");
let isBehind = false; // a commit failed, and is tried again with the next reply

async function stored() {
  if (!lms) throw new Error("there is no LMS");
  if (!isOpen) return { log: [], entries: { closed: "" } };
  return {
    log: [],
    entries: Object.fromEntries(READ.map((name) => [name, String(lms.LMSGetValue(name) ?? "")])),
  };
}

/** @param {Record<string, string | null>} values */
function commit(values) {
  const seconds = Math.floor((performance.now() - openedAt) / 1000);
  const time = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map((n) =>
    String(Math.floor(n)).padStart(2, "0"),
  );
  const all = { ...values, "cmi.core.exit": "suspend", "cmi.core.session_time": time.join(":") };
  isBehind = true; // in case the LMS throws
  const results = Object.entries(all).map(([name, value]) =>
    succeeds("LMSSetValue", name, value ?? ""),
  );
  isBehind = !succeeds("LMSCommit", "") || results.includes(false);
}

function finish() {
  isOpen = !succeeds("LMSFinish", "");
}

/** @param {Writes} writes */
async function store({ entries: { closed, ...values } }) {
  const isClosing = closed !== undefined;
  if (isOpen && (isBehind || isClosing || Object.keys(values).length)) commit(values);
  if (isOpen && isClosing && !isBehind) finish();
  if (!lms || isBehind || (isClosing && isOpen)) throw new Error("the LMS did not take it");
}

addEventListener("pagehide", () => {
  if (!isOpen) return;
  commit({});
  finish();
});

/** The first screen has only the rules, which are the same for everyone. */
async function hasBeenHere() {
  return false;
}
