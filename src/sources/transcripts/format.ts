import type { Json } from "../../text/json.js";
import type { Recorder } from "./recorder.js";

/** One way in which an agent stores its work. A whole JSON document is a format with one record. */
export interface TranscriptFormat {
  name: string;
  /** Whether a record near the start of a file shows it to be of this format. */
  recognises(record: Json): boolean;
  /** Matches the start of lines that hold no evidence, which are then not parsed. */
  irrelevant?: RegExp;
  open(recorder: Recorder): RecordReader;
}

/** A class whose fields hold only data, and helpers made with it, can be kept in a checkpoint. */
export interface RecordReader {
  read(record: Json): void;
  /** Settles what had to wait for the last record, such as files that lie beside the transcript. */
  finish?(): void | Promise<void>;
}
