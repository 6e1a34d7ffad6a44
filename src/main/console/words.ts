import { phrases } from "./chinese.ts";
import { findings, titles } from "./glossary.ts";

export type Language = "en" | "zh";

/** The English wording is the key, so the compiler refuses a phrase that has no Chinese. */
export type Phrase = keyof typeof phrases;

let language: Language = (localStorage.getItem("language") ?? navigator.language).startsWith("zh") ? "zh" : "en";
let timeZone = "UTC";

export const currentLanguage = (): Language => language;

export const locale = (): string => language === "zh" ? "zh-CN" : "en-GB";

export function setLanguage(chosen: Language): void {
  language = chosen;
  localStorage.setItem("language", chosen);
}

/** Times are shown in the project's zone, as its schedules are written. */
export function setTimeZone(zone: string): void {
  timeZone = zone.replace(/^(UTC|GMT)(?=[+-])/, "");
}

/** Fills in each {name}. English writes a plural's ending as "row(s)", which the value `n` settles. */
export function t(phrase: Phrase, values: Record<string, string | number> = {}): string {
  const wording = language === "zh" ? phrases[phrase] : phrase.replace("(s)", values.n === 1 ? "" : "s");
  return wording.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = values[name] ?? "";
    return typeof value === "number" ? number(value) : value;
  });
}

/** What a word of the route language means, for those who read Chinese. */
export function gloss(word: string): string | undefined {
  return language === "zh" && Object.hasOwn(titles, word) ? titles[word] : undefined;
}

export const titleOf = (kind: string, noun: string): string | undefined => gloss(`${noun} ${kind}`) ?? gloss(kind);

export function finding(english: string): string {
  const known = language === "zh" ? findings.find(([pattern]) => pattern.test(english)) : undefined;
  return known ? english.replace(...known) : english;
}

export const number = (value: number): string => value.toLocaleString(locale());

export function percent(share: number): string {
  if (share > 0 && share < 0.01) return "<1%";
  return share > 0.99 && share < 1 ? ">99%" : `${Math.round(share * 100)}%`;
}

const UNITS = [["day", 86_400_000], ["hour", 3_600_000], ["minute", 60_000], ["second", 1000]] as const;

export function duration(millis: number): string {
  const [unit, size] = UNITS.find(([, size]) => millis >= size) ?? ["millisecond", 1];
  return (millis / size).toLocaleString(locale(), { style: "unit", unit, maximumFractionDigits: 1 });
}

export function relative(instant: string): string {
  const millis = Date.parse(instant) - Date.now();
  const [unit, size] = UNITS.find(([, size]) => Math.abs(millis) >= size) ?? ["second", 1000];
  return new Intl.RelativeTimeFormat(locale(), { numeric: "auto" }).format(Math.trunc(millis / size), unit);
}

export function moment(instant: string): string {
  return new Date(instant).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "medium", timeZone });
}

export const fileName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const stem = (path: string): string => fileName(path).replace(/\.[^.]*$/, "");

export function messageOf(error: unknown): string {
  if (error instanceof TypeError) return t("Samovar does not answer. Is samovar serve still running?");
  return error instanceof Error ? error.message : String(error);
}
