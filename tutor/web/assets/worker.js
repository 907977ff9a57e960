// @ts-check
// Starts Python, and passes it the page's requests. It decides nothing.
// It makes no Blob, which WebKit cannot read in the worker of a page on a disk.

const scope = /** @type {any} */ (self);
const HOME = "/app/";
const COPY = "/tmp/library.zip";
const WRITTEN_AT = 1e12; // one time for every source file, so that kept bytecode stays valid

/** @type {any} */ let python;
/** @type {any} */ let app;
/** @type {any} */ let compiling;
let chores = 0;

/** @param {string} packed */
async function unpacked(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

/** @param {ArrayBuffer} source */
function imported(source) {
  return import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(source))}`);
}

/** @param {string} path @param {string | Uint8Array} content */
function write(path, content) {
  python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  python.FS.writeFile(path, content);
  python.FS.utime(path, WRITTEN_AT, WRITTEN_AT);
}

/** @param {Start} start */
async function boot({ address, given, packed, compiled }) {
  /** @type {Record<string, ArrayBuffer | Promise<ArrayBuffer>>} */
  const files = { ...given };
  for (const [name, text] of Object.entries(packed)) files[name] ??= unpacked(text);
  // A page on a disk can start only a classic worker, which Pyodide turns away by this name.
  scope.importScripts = undefined;
  scope.fetch = async (/** @type {unknown} */ url) => {
    const content = await files[String(url).split("/").pop() ?? ""];
    return new Response(content, { headers: { "Content-Type": "application/wasm" } });
  };
  const [loader, core] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map(async (name) => imported(await files[name])),
  );
  python = await loader.loadPyodide({ indexURL: address, createPyodideModule: core.default });
  const sources = JSON.parse(new TextDecoder().decode(await files.python));
  for (const [path, text] of Object.entries(sources)) write(HOME + path, text);
  for (const [path, bytes] of Object.entries(compiled)) write(path, bytes);
  python.runPython(`import sys; sys.path.insert(0, "${HOME}"); sys.dont_write_bytecode = False`);
  app = python.pyimport("tutor.web.app").start_app(new TextDecoder().decode(await files.content));
  compiling = python.pyimport("tutor.web.bytecode").compiled_copy(COPY);
}

/** @param {string} folder @returns {[string, Uint8Array][]} */
function bytecodeIn(folder) {
  return python.FS.readdir(folder).flatMap((/** @type {string} */ name) => {
    const path = folder + name;
    if (name.endsWith(".pyc")) return [[path, python.FS.readFile(path)]];
    return name.includes(".")
      ? []
      : python.FS.isDir(python.FS.stat(path).mode)
        ? bytecodeIn(`${path}/`)
        : [];
  });
}

let keptFiles = 0;
function doAChore() {
  if (app.prepare() || !compiling.next().done) {
    chores = setTimeout(doAChore);
    return;
  }
  if (python.FS.analyzePath(COPY).exists) {
    scope.postMessage({ keep: "library", content: python.FS.readFile(COPY).buffer });
    python.FS.unlink(COPY);
  }
  const compiled = bytecodeIn(HOME);
  if (compiled.length > keptFiles)
    scope.postMessage({ keep: "compiled", content: Object.fromEntries(compiled) });
  keptFiles = compiled.length;
}

scope.onmessage = async (/** @type {MessageEvent} */ { data }) => {
  clearTimeout(chores);
  try {
    if (data.start) {
      keptFiles = Object.keys(data.start.compiled).length;
      await boot(data.start);
      scope.postMessage({ reply: "{}" });
    } else {
      scope.postMessage({ reply: app.handle(data.request) });
      chores = setTimeout(doAChore, 150);
    }
  } catch (error) {
    scope.postMessage({ error: String(error) });
  }
};
