// What passes between the page, its worker and Python. tutor/web/app.py makes the replies.

interface Settings {
  app: string;
  database: string;
  build: string;
  address: string;
  hashes: Record<string, string>;
  worker: string;
  first: string;
}

interface Start {
  address: string;
  given: Record<string, ArrayBuffer>;
  packed: Record<string, string>;
  compiled: Record<string, Uint8Array>;
}

interface Writes {
  log: string[];
  entries: Record<string, string | null>;
}

interface Reply extends Writes {
  html: string;
  swaps: Record<string, string>;
  live: number;
  buttons: string;
  status: string;
  place: string;
  download: { name: string; text: string } | null;
}
