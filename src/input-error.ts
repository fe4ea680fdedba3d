/** Input that cannot be audited. The message is one line: the file or option, the cause and the mend. */
export class InputError extends Error {
  override name = "InputError";

  constructor(subject: string, cause: string, mend: string) {
    super(`${subject}: ${cause}; ${mend}`);
  }
}
