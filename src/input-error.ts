/** Input that cannot be audited. The message is one line: the file or option, the cause and how to fix it. */
export class InputError extends Error {
  override name = "InputError";

  constructor(subject: string, cause: string, fix: string) {
    super(`${subject}: ${cause}; ${fix}`);
  }
}
