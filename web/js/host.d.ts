// What the JavaScript here and the Go in app/ and wasm/ expect of each other.

/** A file on a server. Its version is its ETag or date, where the server tells one. */
interface Remote {
  url: string;
  size: number;
  version?: string;
}

/** A protocol.File, and where its bytes are. */
interface Source {
  path: string;
  size: number;
  content: Blob | Remote;
  remote?: boolean;
  address?: string;
}

/** What fetcher.js does. */
interface Fetcher {
  open(addresses: string): Promise<{ files: Source[]; problems: string[] }>;
  read(file: Remote, offset: number, length: number): Promise<Uint8Array>;
  /** Fails the calls of open that are under way. */
  cancelOpening(): Promise<void>;
  slowServers(known: string): Promise<string>;
  stopWaiting(): Promise<void>;
}

/** Answers app/internal/remote with JSON: a reply, or a failure. */
declare var tensorloupeRemote: (name: string, ...args: string[]) => Promise<string>;

declare var tensorloupeStorage: {
  get(lasting: boolean, key: string): string;
  set(lasting: boolean, key: string, value: string): boolean;
};

/** In offline.js: the folder of this build's assets, and all the files to keep. */
declare const BUILD: { folder: string; files: string[] };

/** Something that the user asked to open. */
interface Intake {
  files?: Source[];
  sample?: string;
  problems?: string[];
  /** The site offers the files at every visit, and nobody chose them. */
  served?: boolean;
  /** The other files, if there are many. next measures some more of them, and gives nothing after the last. */
  rest?: { count: number; next(): Promise<Intake | undefined> };
}

/** A protocol.Message. */
interface Envelope {
  id: number;
  method: string;
  error: string;
  body: string;
  buffers: (Uint8Array | null)[];
}

declare var tensorloupeHost: {
  /** The samples and the lessons, as JSON. */
  contents: string;
  /** Every file that was opened, by its handle. */
  opened: Map<number, Source["content"]>;
  /** Adds one to those, and returns its handle. */
  newHandle(content: Source["content"]): number;
  /** Adds many, and answers with a list of protocol.File, as JSON. */
  register(sources?: Source[]): string;
  startWorker(): Worker;
  onIntake(listener: (intake: Intake) => void): void;
  /** The folder of this build's files. */
  assets: string;
  read(content: Source["content"], offset: number, length: number): Promise<Uint8Array>;
  /** Answers with a model.LessonReading, as JSON. */
  readLesson(markdown: string): Promise<string>;
  /** The page has something to show for its address. */
  arrived(): void;
};

/** In lesson-worker.js: wasm/lessons hands over its one function. */
declare var tensorloupeLessonsReady: (read: (markdown: string) => string) => void;

/** The address and the length of some bytes in a module's memory. */
type MemorySpan = [number, number];

/** What wasm/parquet offers. decode works on the bytes that reserve made room for, and returns the parts of its reply. */
interface ParquetDecoder {
  reserve(size: number): MemorySpan;
  decode(request: string): MemorySpan[];
}

declare var tensorloupeParquetReady: (decoder: ParquetDecoder) => void;

/** What parquet.js does for the engine, in whose memory the spans are. */
interface ParquetHost {
  isLoaded(): boolean;
  /** Answers why it failed, or "". The next call then tries again. */
  load(): Promise<string>;
  /** Returns the sizes of the parts of the reply, or why there is none. */
  decode(request: string, data: MemorySpan): number[] | string;
  take(index: number, into: MemorySpan): void;
}

/** Another engine. It can read the same local files. */
interface EngineHelper {
  ask(request: Envelope, transfer: ArrayBuffer[]): Promise<Envelope>;
  end(): void;
}

declare var tensorloupeEngineHost: {
  cores: number;
  startHelper(): EngineHelper;
  parquet: ParquetHost;
  /** Downloads a file of the site's parts folder. */
  fetchPart(name: string): Promise<Uint8Array>;
  onMessage(listener: (message: Envelope) => void): void;
  /** Fills length bytes of Go's memory at address. Returns why it could not, or "". */
  read(handle: number, offset: number, address: number, length: number): string | Promise<string>;
};

declare var goappGetenv: (key: string) => string;

/** Go's wasm_exec.js, which the site builder takes from the Go installation. */
declare module "go-runtime";
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** Only in workers, whose library of types cannot be loaded beside the DOM's. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}
