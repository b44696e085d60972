// The editor in the page's colours. It lives in a shadow root, which the page's style sheets do not reach.

import { EditorView } from "@codemirror/view";

const button = {
  padding: "2px 8px",
  border: "1px solid var(--edge)",
  borderRadius: "var(--radius)",
  background: "var(--panel)",
  color: "var(--text)",
  font: "12px system-ui, sans-serif",
  cursor: "pointer",
};

const underline = (colour: string, style: string): Record<string, string> => ({
  backgroundImage: "none",
  textDecoration: `underline ${style} var(--${colour})`,
  textDecorationSkipInk: "none",
  textUnderlineOffset: "3px",
});

export const theme = EditorView.theme({
  "&": { height: "100%", color: "var(--text)", fontSize: "12.5px" },
  "&.cm-focused": { outline: "2px solid var(--accent)", outlineOffset: "-1px" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6", fontVariantLigatures: "none", scrollbarWidth: "thin" },
  ".cm-content": { caretColor: "var(--text)" },
  ".cm-placeholder": { color: "var(--muted)", fontFamily: "system-ui, sans-serif" },
  ".cm-gutters": { border: "none", background: "var(--panel)", color: "var(--muted)" },
  ".cm-lineNumbers .cm-gutterElement": { cursor: "pointer" },
  ".lit": { background: "var(--lit)" },
  ".chosen": { background: "var(--accent-wash)", boxShadow: "inset 3px 0 var(--accent)" },
  ".bad": { background: "var(--bad-wash)" },
  ".cm-lintRange-error": underline("bad", "wavy"),
  ".cm-lintRange-warning": underline("warn", "wavy"),
  ".cm-lintRange-info": underline("muted", "dotted"),
  ".cm-tooltip, .cm-panels": { border: "1px solid var(--edge)", background: "var(--panel)", color: "var(--text)" },
  ".cm-tooltip": { maxWidth: "min(520px, 90vw)", borderRadius: "var(--radius)", font: "13px/1.45 system-ui, sans-serif" },
  ".cm-diagnostic": { whiteSpace: "normal", overflowWrap: "anywhere" },
  ".cm-diagnosticAction": { ...button, display: "block", margin: "6px 0 2px" },
  ".cm-button": button,
  ".cm-textfield": { border: "1px solid var(--edge)", background: "var(--panel)", color: "inherit" },
  ".term": { font: "0.92em var(--mono)" },
  ".explained": { display: "grid", gridTemplateColumns: "auto 1fr", gap: "2px 10px", margin: "0", padding: "6px 10px" },
  ".explained dt": { font: "700 12px/1.6 var(--mono)" },
  ".explained dd": { margin: "0" },
  ".note": { display: "flex", gap: "6px", padding: "3px 8px", borderLeft: "3px solid var(--warn)", background: "var(--warn-wash)" },
  ".note input": { flex: "1", minWidth: "0", maxWidth: "60ch", border: "0", background: "none", color: "inherit", font: "13px system-ui, sans-serif" },
  ".note button": button,
});

/** With a hanging indent. */
export const wrapping = [EditorView.lineWrapping, EditorView.theme({ ".cm-content .cm-line": { paddingLeft: "calc(6px + 4ch)", textIndent: "-4ch" } })];
