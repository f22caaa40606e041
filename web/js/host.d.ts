// What the JavaScript here and the Go in app/ and wasm/ expect of each other.

/** A file, and where its bytes are: in a File, or at a URL that serves ranges. */
interface Source {
  path: string;
  size: number;
  content: File | string;
}

/** Something that the user asked to open. */
interface Intake {
  files?: Source[];
  sample?: string;
  problems?: string[];
}

/** A protocol.Message. A request that opens files brings their contents, by handle. */
interface Envelope {
  id: number;
  method: string;
  error: string;
  body: string;
  buffers: (Uint8Array | null)[];
  contents?: Map<number, Source["content"]>;
}

declare var tensorloupeHost: {
  startWorker(): Worker;
  onIntake(listener: (intake: Intake) => void): void;
};

declare var tensorloupeEngineHost: {
  onMessage(listener: (message: Envelope) => void): void;
  /** Fills length bytes of Go's memory at address. Returns why it could not, or "". */
  read(handle: number, offset: number, address: number, length: number): string;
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
