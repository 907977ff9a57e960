// @ts-check
// Storing for page.js, in the browser's own database.

const NOT_STORED = "Not saved: this browser refuses to store it.";
let storage = "safe";
let readUpTo = 0;
/** @type {Writes} What could not be stored is tried again with the next reply. */
let waiting = { log: [], entries: {} };
/** A browser may clear its storage under an open page, as Chromium does on a full disk. */
const known = { log: new Set(), entries: /** @type {Writes["entries"]} */ ({}) };
/** @type {Promise<IDBDatabase> | undefined} */
let connection;

async function connect() {
  const opening = indexedDB.open(settings.database, 1);
  opening.onupgradeneeded = () => {
    const events = opening.result.createObjectStore("log", { autoIncrement: true });
    write(events, opening.result.createObjectStore("entries"), { ...known, log: [...known.log] });
  };
  const opened = await done(opening);
  opened.onclose = () => (connection = undefined);
  readUpTo = 0;
  return opened;
}

/** @param {IDBTransactionMode} [mode] */
async function transaction(mode) {
  connection ??= connect();
  try {
    return (await connection).transaction(["log", "entries"], mode);
  } catch (error) {
    connection = undefined;
    throw error;
  }
}

/** @param {IDBObjectStore} events @param {IDBObjectStore} entries @param {Writes} writes */
function write(events, entries, writes) {
  for (const line of writes.log) events.add(line);
  for (const [name, text] of Object.entries(writes.entries)) {
    if (text === null) entries.delete(name);
    else entries.put(text, name);
  }
}

async function stored() {
  const reading = await transaction();
  const fresh = IDBKeyRange.lowerBound(readUpTo, true);
  const [events, entries] = [reading.objectStore("log"), reading.objectStore("entries")];
  const [places, lines, names, texts] = await Promise.all([
    done(events.getAllKeys(fresh)),
    done(events.getAll(fresh)),
    done(entries.getAllKeys()),
    done(entries.getAll()),
  ]);
  readUpTo = Number(places.at(-1) ?? readUpTo);
  for (const line of lines) known.log.add(line);
  known.entries = Object.fromEntries(names.map((name, i) => [name, texts[i]]));
  return { log: lines, entries: known.entries };
}

/** @param {Writes} writes */
async function store(writes) {
  waiting = {
    log: [...waiting.log, ...writes.log],
    entries: { ...waiting.entries, ...writes.entries },
  };
  if (!waiting.log.length && !Object.keys(waiting.entries).length) return;
  const writing = await transaction("readwrite");
  write(writing.objectStore("log"), writing.objectStore("entries"), waiting);
  await new Promise((resolve, reject) => {
    writing.oncomplete = resolve;
    writing.onabort = () => reject(writing.error);
  });
  for (const line of waiting.log) known.log.add(line);
  known.entries = { ...known.entries, ...waiting.entries };
  waiting = { log: [], entries: {} };
  if (storage === "refused") storage = "evictable";
}

async function hasBeenHere() {
  try {
    const reading = await transaction();
    const counts = ["log", "entries"].map((name) => done(reading.objectStore(name).count()));
    return (await Promise.all(counts)).some(Boolean);
  } catch {
    return false;
  }
}
