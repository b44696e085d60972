// Colours for IR, PTX, SASS and CUDA C++. They go by the look of a word, and know no rule of any release.

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import type { Language } from "./messages";

type Rules = [RegExp, string | null][];

const anyOf = (words: string): RegExp => new RegExp(`^(?:${words.trim().split(/\s+/).join("|")})\\b`);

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
  cuda: [
    [/^\/\/.*/, "comment"],
    [/^#\s*include\s*<[^>]*>|^#\s*\w+/, "meta"],
    [/^"(?:[^"\\]|\\.)*"?|^'(?:[^'\\]|\\.)*'/, "string"],
    [/^\.?\d(?:[eEpP][-+]|[\w.'])*|^(?:true|false|nullptr)\b/, "number"],
    [anyOf("threadIdx blockIdx blockDim gridDim warpSize"), "variableName"],
    [
      anyOf(String.raw`auto bool void signed unsigned dim3 (?:__)?half2? __nv_\w+ \w+_t
        (?:u?(?:char|short|int|long|longlong)|float|double)[1-4]?`),
      "typeName",
    ],
    [
      anyOf(String.raw`__\w+__ alignas alignof asm break case class const constexpr continue decltype default delete do
        else enum explicit extern for friend goto if inline namespace new noexcept operator private protected public
        return sizeof static static_assert struct switch template this typedef typename union using volatile while
        (?:const|static|reinterpret)_cast`),
      "keyword",
    ],
    [/^[\w$]+/, null],
  ],
  plain: [[/^.+/, null]],
};

/** A comment or a raw string of C++, which may go on over several lines. */
interface Passage {
  end: string;
  style: string;
}

function startPassage(stream: StringStream): Passage | null {
  if (stream.match("/*")) return { end: "*/", style: "comment" };
  const raw = stream.match(/^R"([^\s()\\]{0,16})\(/);
  return Array.isArray(raw) ? { end: `)${raw[1]}"`, style: "string" } : null;
}

const COLOURS = HighlightStyle.define([
  { tag: [tags.comment, tags.meta], color: "var(--muted)" },
  { tag: tags.keyword, color: "var(--keyword)" },
  { tag: tags.typeName, color: "var(--type)" },
  { tag: tags.variableName, color: "var(--register)" },
  { tag: [tags.number, tags.string], color: "var(--constant)" },
  { tag: tags.labelName, fontWeight: "700" },
]);

export function colours(language: Language): Extension {
  const parser = StreamLanguage.define<{ passage: Passage | null }>({
    startState: () => ({ passage: null }),
    token(stream, state) {
      if (language === "cuda") state.passage ??= startPassage(stream);
      if (state.passage) {
        const { end, style } = state.passage;
        if (stream.skipTo(end) && stream.match(end)) state.passage = null;
        else stream.skipToEnd();
        return style;
      }
      const rule = RULES[language].find(([pattern]) => stream.match(pattern));
      if (!rule) stream.next();
      return rule?.[1] ?? null;
    },
    languageData: { commentTokens: { line: language === "ir" ? ";" : "//" } },
  });
  return [parser, syntaxHighlighting(COLOURS)];
}
