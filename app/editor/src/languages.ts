// Colours for IR, PTX and SASS. They go by the look of a word, and know no rule of any release.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import type { Language } from "./messages";

type Rules = [RegExp, string | null][];

const RULES: Record<Language, Rules> = {
  ir: [
    [/^;.*/, "comment"],
    [/^%(?:"[^"]*"|[-\w$.]+)/, "variableName"],
    [/^@(?:"[^"]*"|[-\w$.]+)/, null],
    [/^[!#][-\w$.]*/, "meta"],
    [/^c?"[^"]*"?/, "string"],
    [/^[-\w$.]+:/, "labelName"],
    [/^(?:i\d+|ptr|void|half|bfloat|float|double|label|metadata|addrspace)\b/, "typeName"],
    [/^(?:[-+]?\d[\w.+-]*|f0x\w+|true|false|null|undef|poison|zeroinitializer)\b/, "number"],
    [/^\w+/, "keyword"],
  ],
  ptx: [
    [/^\/\/.*|^\/\*.*?\*\//, "comment"],
    [/^"[^"]*"?/, "string"],
    [/^[\w$]+:(?!:)/, "labelName"],
    [/^%[\w$.]+/, "variableName"],
    [/^\.\w+/, "typeName"],
    [/^-?\d[\w.]*/, "number"],
    [/^[a-z]\w*(?:\.[\w:]+)+|^(?:ret|bra|exit|trap|call)\b/, "keyword"],
    [/^[\w$]+/, null],
  ],
  sass: [
    [/^\/\/.*|^\/\*.*?\*\//, "comment"],
    [/^U?[RP](?:\d+|Z|T)\b/, "variableName"],
    [/^-?(?:0x)?\d[\w.]*/, "number"],
    [/^[A-Z][A-Z\d_]+[\w.]*/, "keyword"],
    [/^\.[\w.$]+/, "meta"],
    [/^[\w$]+/, null],
  ],
};

const COLOURS = HighlightStyle.define([
  { tag: [tags.comment, tags.meta], color: "var(--muted)" },
  { tag: tags.keyword, color: "var(--keyword)" },
  { tag: tags.typeName, color: "var(--type)" },
  { tag: tags.variableName, color: "var(--register)" },
  { tag: [tags.number, tags.string], color: "var(--constant)" },
  { tag: tags.labelName, fontWeight: "700" },
]);

export function colours(language: Language): Extension {
  const parser = StreamLanguage.define({
    token(stream) {
      const rule = RULES[language].find(([pattern]) => stream.match(pattern));
      if (!rule) stream.next();
      return rule?.[1] ?? null;
    },
    languageData: { commentTokens: { line: language === "ir" ? ";" : "//" } },
  });
  return [parser, syntaxHighlighting(COLOURS)];
}
