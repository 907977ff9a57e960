// @ts-check
// Storing for page.js, in the browser's own database.

const database = (async () => {
  const opening = indexedDB.open(settings.database, 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("log", { autoIncrement: true });
    opening.result.createObjectStore("entries");
  };
  return done(opening);
})();

const NOT_STORED = "Not saved: this browser refuses to store it.";
let storage = "safe";
let readUpTo = 0;
/** @type {Writes} What could not be stored is tried again with the next reply. */
let waiting = { log: [], entries: {} };

async function stored() {
  const reading = (await database).transaction(["log", "entries"]);
  const fresh = IDBKeyRange.lowerBound(readUpTo, true);
  const [events, entries] = [reading.objectStore("log"), reading.objectStore("entries")];
  const [places, lines, names, texts] = await Promise.all([
    done(events.getAllKeys(fresh)),
    done(events.getAll(fresh)),
    done(entries.getAllKeys()),
    done(entries.getAll()),
  ]);
  readUpTo = Number(places.at(-1) ?? readUpTo);
  return { log: lines, entries: Object.fromEntries(names.map((name, i) => [name, texts[i]])) };
}

/** @param {Writes} writes */
async function store(writes) {
  waiting = {
    log: [...waiting.log, ...writes.log],
    entries: { ...waiting.entries, ...writes.entries },
  };
  if (!waiting.log.length && !Object.keys(waiting.entries).length) return;
  const writing = (await database).transaction(["log", "entries"], "readwrite");
  const entries = writing.objectStore("entries");
  for (const line of waiting.log) writing.objectStore("log").add(line);
  for (const [name, text] of Object.entries(waiting.entries)) {
    if (text === null) entries.delete(name);
    else entries.put(text, name);
  }
  await new Promise((resolve, reject) => {
    writing.oncomplete = resolve;
    writing.onabort = () => reject(writing.error);
  });
  waiting = { log: [], entries: {} };
  if (storage === "refused") storage = "evictable";
}

async function hasBeenHere() {
  try {
    const reading = (await database).transaction(["log", "entries"]);
    const counts = ["log", "entries"].map((name) => done(reading.objectStore(name).count()));
    return (await Promise.all(counts)).some(Boolean);
  } catch {
    return false;
  }
}
