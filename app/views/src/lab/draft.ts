// The user's edits of each lesson, and their own kernel, kept in this browser.

const KEY = "ptx-explorer.lab";
const VERSION = 1;

export interface Draft {
  ir: string;
  launch: string;
}

export interface Kept {
  /** By a lesson's id. */
  drafts: Record<string, Draft>;
  /** The lessons whose exercise was passed. */
  solved: string[];
  /** What the Lab opens with. */
  last: string | null;
}

export function load(): Kept & { version: number } {
  const nothing = { version: VERSION, drafts: {}, solved: [], last: null };
  try {
    return { ...nothing, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return nothing;
  }
}

export function loadDraft(id: string): Draft | null {
  const draft = load().drafts[id];
  return typeof draft?.ir === "string" && typeof draft.launch === "string" ? draft : null;
}

/** Starts from what is stored, which another tab may have added to. Gives the reason if it could not. */
export function save(change: (kept: Kept) => void): string | null {
  const kept = load();
  if (kept.version > VERSION) return "The drafts in this browser are from a newer PTX Explorer, and were left as they are.";
  try {
    change(kept);
    localStorage.setItem(KEY, JSON.stringify(kept));
    return null;
  } catch {
    return "This browser has no room for the draft, or forbids it. Save the kernel as a file.";
  }
}
