export const LANGUAGES = ["zh", "en"] as const;
export type Language = (typeof LANGUAGES)[number];

/** A text in both languages. `{{name}}` marks a parameter. In `fill`, `{{count|row is|rows are}}` chooses by one. */
export type Message = Readonly<Record<Language, string>>;
export type MessageParams = Readonly<Record<string, string | number | Message>>;

export function fill(message: Message, language: Language, params: MessageParams = {}): string {
  return message[language].replace(/\{\{(\w[^{}]*)\}\}/g, (_, mark: string) => {
    const [name = "", one, many = ""] = mark.split("|");
    const value = params[name] ?? "";
    if (one !== undefined) return String(value) === "1" ? one : many;
    return typeof value === "object" ? value[language] : String(value);
  });
}

/** A user's own words, which are the same in both languages. */
export const asTyped = (text: string): Message => ({ zh: text, en: text });

/** The language for an Accept-Language header or a locale name. Chinese is the default. */
export function languageOf(tag: string | undefined): Language {
  return /^\s*en/i.test(tag ?? "") ? "en" : "zh";
}
