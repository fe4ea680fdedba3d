import { InputError } from "../../input-error.js";

/** A sound file of another kind, as against a transcript that is damaged or can't be opened. */
export class NotATranscript extends InputError {}
