// The editor in the page's colours. It lives in a shadow root, which the page's style sheets do not reach.

import { EditorView } from "@codemirror/view";

const button = {
  padding: "2px 8px",
  border: "1px solid var(--edge)",
  borderRadius: "var(--radius)",
  background: "var(--panel)",
  color: "var(--text)",
  font: "0.75rem system-ui, sans-serif",
  cursor: "pointer",
};

const underline = (colour: string, style: string): Record<string, string> => ({
  backgroundImage: "none",
  textDecoration: `underline ${style} var(--${colour})`,
  textDecorationSkipInk: "none",
  textUnderlineOffset: "3px",
});

const noteText = {
  gridArea: "1 / 1",
  padding: "2px 0",
  font: "0.8125rem/1.4 system-ui, sans-serif",
  whiteSpace: "pre-wrap",
  overflowWrap: "anywhere",
};

export const theme = EditorView.theme({
  "&": { height: "100%", color: "var(--text)", fontSize: "0.78rem" },
  "&.cm-focused": { outline: "none" },
  "&.cm-focused::after": {
    content: "''",
    position: "absolute",
    inset: "0",
    zIndex: "300",
    border: "1px solid var(--accent)",
    pointerEvents: "none",
  },
  ".cm-scroller": {
    fontFamily: "var(--mono)",
    lineHeight: "1.6",
    fontVariantLigatures: "none",
    scrollbarWidth: "thin",
  },
  ".cm-content": { caretColor: "var(--text)" },
  ".cm-placeholder": { color: "var(--muted)", fontFamily: "system-ui, sans-serif" },
  ".cm-gutters": { border: "none", background: "var(--panel)", color: "var(--muted)" },
  ".cm-lineNumbers .cm-gutterElement": { cursor: "pointer" },
  ".lit": { background: "var(--lit)" },
  ".chosen": { background: "var(--accent-wash)", boxShadow: "inset 3px 0 var(--accent)" },
  ".bad": { background: "var(--bad-wash)" },
  // Last, so that it shows on a line that is chosen or bad too.
  ".key": { background: "var(--lit)" },
  ".cm-lintRange-error": underline("bad", "wavy"),
  ".cm-lintRange-warning": underline("warn", "wavy"),
  ".cm-lintRange-info": underline("muted", "dotted"),
  ".cm-tooltip, .cm-panels": { border: "1px solid var(--edge)", background: "var(--panel)", color: "var(--text)" },
  ".cm-tooltip": {
    maxWidth: "min(520px, 90vw)",
    borderRadius: "var(--radius)",
    font: "0.8125rem/1.45 system-ui, sans-serif",
  },
  ".cm-diagnostic": { whiteSpace: "normal", overflowWrap: "anywhere" },
  ".cm-diagnosticAction": { ...button, display: "block", margin: "6px 0 2px" },
  ".cm-button": button,
  ".cm-textfield": { border: "1px solid var(--edge)", background: "var(--panel)", color: "inherit" },
  ".term": { font: "0.92em var(--mono)" },
  ".explained": { display: "grid", gridTemplateColumns: "auto 1fr", gap: "2px 10px", margin: "0", padding: "6px 10px" },
  ".explained dt": { font: "700 0.75rem/1.6 var(--mono)" },
  ".explained dd": { margin: "0" },
  ".explained .entry": { gridColumn: "1 / -1" },
  ".explained a": { display: "inline-block", padding: "3px 0", color: "var(--accent)" },
  ".remark": {
    display: "inline-block",
    marginLeft: "1ch",
    padding: "0 6px",
    borderRadius: "var(--radius)",
    color: "var(--muted)",
    font: "0.75rem/1.5 system-ui, sans-serif",
    textIndent: "0",
    cursor: "help",
  },
  ".remark.wasteful": {
    boxShadow: "inset 0 0 0 1px var(--warn)",
    background: "var(--warn-wash)",
    color: "var(--text)",
  },
  // It stays in sight while long lines scroll.
  ".note": {
    display: "flex",
    alignItems: "start",
    gap: "6px",
    position: "sticky",
    left: "4.5em",
    boxSizing: "border-box",
    width: "calc(100cqw - 5.5em)",
    padding: "3px 8px",
    borderLeft: "3px solid var(--warn)",
    background: "var(--warn-wash)",
  },
  // An unseen copy of the text gives the field its height.
  ".note div": { display: "grid", flex: "1", minWidth: "0" },
  ".note div::after": { ...noteText, content: "attr(data-text) ' '", visibility: "hidden" },
  ".note textarea": {
    ...noteText,
    minWidth: "0",
    border: "0",
    background: "none",
    color: "inherit",
    overflow: "hidden",
    resize: "none",
  },
  ".note button": button,
  ".explained p, .cm-diagnostic p": { margin: "0" },
});

/** With a hanging indent. */
export const wrapping = [
  EditorView.lineWrapping,
  EditorView.theme({ ".cm-content .cm-line": { paddingLeft: "calc(6px + 4ch)", textIndent: "-4ch" } }),
];
