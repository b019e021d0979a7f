import i18next from "i18next";
import { initReactI18next, useTranslation } from "react-i18next";
import { z } from "zod";
import { currencyUnit } from "../../common/currency.ts";
import { LANGUAGES, type Language, type Message } from "../../common/language.ts";
import { config } from "./config.ts";
import { companyCurrency } from "./currency.ts";
import { session } from "./session.ts";
import { type Stored, stored, useStored } from "./stored.ts";

const chosenLanguage = stored<Language | null>("language", z.enum(LANGUAGES), null);

/** The one that the user has chosen in this browser, or else the server's. */
export const language: Stored<Language> = {
  get: () => chosenLanguage.get() ?? config.get().language,
  set: chosenLanguage.set,
  subscribe(listener) {
    const leaveChoice = chosenLanguage.subscribe(listener);
    const leaveConfig = config.subscribe(listener);
    return () => {
      leaveChoice();
      leaveConfig();
    };
  },
};

export const LOCALES: Record<Language, string> = { zh: "zh-CN", en: "en" };

/** What any text may name without being given it. */
const variables = { currency: "" };

void i18next.use(initReactI18next).init({
  lng: language.get(),
  fallbackLng: "zh",
  resources: {},
  initAsync: false,
  showSupportNotice: false,
  // React escapes what it shows.
  interpolation: { escapeValue: false, defaultVariables: variables },
});

function follow(): void {
  variables.currency = currencyUnit(companyCurrency())[language.get()];
  document.documentElement.lang = LOCALES[language.get()];
  void i18next.changeLanguage(language.get());
}
language.subscribe(follow);
session.subscribe(() => {
  if (variables.currency !== currencyUnit(companyCurrency())[language.get()]) follow();
});
follow();

/** For a `Message` from common: `STATUS_NAMES[status][useLanguage()]`. */
export function useLanguage(): Language {
  return useStored(language);
}

/** `key_one` is the English singular of `key`, chosen by the parameter `count`. */
export type Translate<Key extends string> = (key: Key, params?: Record<string, string | number>) => string;

/**
 * A feature's words in both languages, loaded with the feature. Answers with the hook that gives its `t`.
 * `{{currency}}` in a text is the company's, as a heading names it.
 */
export function defineText<Key extends string>(
  namespace: string,
  messages: Record<Key, Message>,
): () => Translate<Key> {
  for (const each of LANGUAGES) {
    const entries = Object.entries<Message>(messages).map(([key, message]) => [key, message[each]]);
    i18next.addResourceBundle(each, namespace, Object.fromEntries(entries));
  }
  return function useText() {
    return useTranslation(namespace).t as Translate<Key>;
  };
}
