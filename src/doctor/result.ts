/** One thing that `doctor` looked at. A note is no fault: it tells of something that is not set up or can't be tried. */
export interface CheckResult {
  subject: "hook" | "transcripts";
  status: "ok" | "note" | "problem";
  message: string;
}
