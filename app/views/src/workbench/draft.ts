// The user's own module, kept in this browser. A module from a link never takes its place unasked.

const KEY = "ptx-explorer.workbench";
const VERSION = 1;

export interface Draft {
  ir: string;
  /** As in a link. */
  notes: string | null;
  /** A draft that is saved without it keeps the one that it has. */
  launch?: string | null;
}

function stored(): (Draft & { version: number }) | null {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

export function loadDraft(): Draft | null {
  const draft = stored();
  return typeof draft?.ir === "string" ? { ir: draft.ir, notes: draft.notes ?? null, launch: draft.launch ?? null } : null;
}

/** Gives the reason if it could not. */
export function saveDraft(draft: Draft): string | null {
  if ((stored()?.version ?? VERSION) > VERSION) return "The draft in this browser is from a newer PTX Explorer, and was left as it is.";
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), version: VERSION, ...draft }));
    return null;
  } catch {
    return "This browser has no room for the draft, or forbids it. Save the module as a file.";
  }
}
