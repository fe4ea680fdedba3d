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

/** Told how a line opens, and given a way to see all of it. True where the line need not be parsed. */
export type PassOver = (opening: string, line: () => Buffer) => boolean;

/** A class whose fields hold only data, and helpers made with it, can be kept in a checkpoint. */
export interface RecordReader {
  read(record: Json): void;
  /** Asked of the old lines of a very large file. It may leave out commands and searches, but no edit or message. */
  passOver?: PassOver;
  /** Settles what had to wait for the last record, such as files that lie beside the transcript. */
  finish?(): void | Promise<void>;
}
