// What an import cannot be sure of. A question is asked once, for a column or a word, and refuses the rows that it
// bears on until it has an answer. The page, the API and the command all answer through `options.answers`.
import { z } from "zod";
import { daysInMonth } from "../calendar.ts";
import { asTyped, type Language, type Message } from "../language.ts";
import { Fault } from "./problems.ts";

/** Answers any question: its rows stay out of this import. */
export const REFUSE = "refuse";

const MAX_QUESTIONS = 200;
const MAX_CHOICES = 50;
const SAMPLE_CELLS = 5;
const LISTED_ROWS = 50;

/** By a question's key. A key that is only a kind, such as `dateOrder`, answers every question of that kind. */
export const answersSchema = z.record(z.string().max(1500), z.string().max(1000));
export type Answers = z.output<typeof answersSchema>;

export interface Choice {
  value: string;
  label: Message | string;
}

/** What the asker knows of a question. */
export interface Doubt {
  kind: string;
  /** The header, word or name that it is about. With the kind it makes the key, so it must not depend on row numbers. */
  subject: string;
  column: string | null;
  text: Message;
  choices: readonly Choice[];
  /** Besides the choices, the user may type a number above 0, a date as yyyy-MM-dd, or a month as yyyy-MM. */
  input?: "number" | "date" | "month";
  /** Preselected on the page. It never counts until it is confirmed. */
  likely?: string;
  /** The flag that answers it, where it has one of its own. */
  flag?: string;
  /** The answer holds for this file only, as a rate of exchange does, so it is not remembered. */
  once?: boolean;
}

export const shownQuestion = z.object({
  key: z.string().describe("Its key in `options.answers`"),
  kind: z.string(),
  column: z.string().nullable(),
  text: z.string(),
  choices: z.array(z.object({ value: z.string(), label: z.string() })).describe(`"${REFUSE}" is an answer too`),
  input: z.enum(["number", "date", "month"]).nullable().describe("What may be typed besides the choices"),
  likely: z.string().nullable().describe("Offered, and never assumed"),
  answer: z.string().nullable().describe("With null, its rows are refused"),
  flag: z.string().describe("How the command answers it"),
  once: z.boolean().describe("The answer is not remembered for other files"),
  isRemembered: z.boolean().optional().describe("The answer is that of an earlier import with the same headers"),
  samples: z.array(z.object({ row: z.number(), text: z.string() })),
  rowCount: z.number(),
  rows: z.array(z.number()).describe(`The first ${LISTED_ROWS}, numbered as in \`reconciliation\``),
});
export type ShownQuestion = z.output<typeof shownQuestion>;

/** Plain data, so that it can cross threads. */
export interface Question extends Omit<ShownQuestion, "text" | "choices"> {
  text: Message;
  choices: Choice[];
}

export function showQuestion(question: Question, language: Language): ShownQuestion {
  const choices = question.choices.map(({ value, label }) => ({
    value,
    label: typeof label === "string" ? label : label[language],
  }));
  return { ...question, text: question.text[language], choices };
}

export function questionKey(kind: string, subject: string): string {
  return subject === "" ? kind : `${kind}:${subject}`;
}

export function isOpen({ answer }: Pick<ShownQuestion, "answer">): boolean {
  return answer === null;
}

/** The answers that also hold for the next file with the same headers. */
export function lastingAnswers(questions: readonly Pick<Question, "key" | "answer" | "once">[]): Answers {
  const lasting = questions.filter(({ answer, once }) => answer !== null && answer !== REFUSE && !once);
  return Object.fromEntries(lasting.map(({ key, answer }) => [key, answer ?? ""]));
}

/** What was asked and what was answered, in words, for an import's record. */
export function answersGiven(questions: readonly Question[]): { question: Message; answer: Message }[] {
  const answered = questions.filter((question) => !isOpen(question) && question.answer !== REFUSE);
  return answered.slice(0, MAX_QUESTIONS).map(({ text, column, choices, answer }) => {
    const label = choices.find(({ value }) => value === answer)?.label ?? answer ?? "";
    const question = column ? { zh: `${column}：${text.zh}`, en: `${column}: ${text.en}` } : text;
    return { question, answer: typeof label === "string" ? asTyped(label) : label };
  });
}

export function fitsInput(input: Doubt["input"] | null, text: string): boolean {
  if (input === "number") return /^\d{1,12}(\.\d{1,12})?$/.test(text) && Number(text) > 0;
  if (input === "month") return /^[12]\d{3}-(0[1-9]|1[0-2])$/.test(text);
  if (input !== "date" || !/^[12]\d{3}-(0[1-9]|1[0-2])-\d\d$/.test(text)) return false;
  const day = Number(text.slice(8));
  return day >= 1 && day <= daysInMonth(Number(text.slice(0, 4)), Number(text.slice(5, 7)));
}

/** One argument of a command, whatever the user's text in it. */
export const shellQuoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

function flagOf(key: string, { choices, input }: Doubt): string {
  const typed = input ? [{ number: "NUMBER", date: "yyyy-MM-dd", month: "yyyy-MM" }[input]] : [];
  const values = [...typed, ...choices.slice(0, 8).map(({ value }) => value)];
  return `--answer ${shellQuoted(`${key}=${values.join("|")}`)}`;
}

interface Entry {
  question: Question;
  outcome: string | Fault;
  lastRow: number;
}

/** The questions of one file, with the answers given so far. */
export class Questions {
  readonly #answers: Map<string, string>;
  readonly #entries = new Map<string, Entry>();

  constructor(answers: Answers = {}) {
    this.#answers = new Map(Object.entries(answers));
  }

  /** The answer under exactly this key, whether or not anything asks for it. */
  given(kind: string, subject: string): string | undefined {
    return this.#answers.get(questionKey(kind, subject));
  }

  /**
   * The answer for one row, or the fault that refuses the row. `cell` is the text that raised the doubt. Only the first
   * doubt of a key is described; where many rows share one, make it once and pass it for each.
   */
  ask(doubt: Doubt, row: number, cell: string): string | Fault {
    const key = questionKey(doubt.kind, doubt.subject);
    const entry = this.#entries.get(key) ?? this.#open(key, doubt);
    const { question } = entry;
    if (row !== entry.lastRow) {
      entry.lastRow = row;
      question.rowCount++;
      if (question.rows.length < LISTED_ROWS) question.rows.push(row);
      if (question.samples.length < SAMPLE_CELLS) addSample(question, row, cell);
    }
    return entry.outcome;
  }

  /** In the order of asking. Where there are too many, answered ones give way, so that the rest can be reached. */
  list(): Question[] {
    const all = [...this.#entries.values()].map(({ question }) => question);
    const open = new Set(all.filter(isOpen).slice(0, MAX_QUESTIONS));
    const answered = new Set(all.filter((question) => !isOpen(question)).slice(0, 5 * MAX_QUESTIONS));
    return all.filter((question) => open.has(question) || answered.has(question));
  }

  /** The answer that `ask` would give, without asking. */
  answerTo(doubt: Doubt): string | undefined {
    const fits = (value: string | undefined): value is string =>
      value !== undefined &&
      (value === REFUSE || doubt.choices.some((choice) => choice.value === value) || fitsInput(doubt.input, value));
    return [this.#answers.get(questionKey(doubt.kind, doubt.subject)), this.#answers.get(doubt.kind)].find(fits);
  }

  #open(key: string, doubt: Doubt): Entry {
    const answer = this.answerTo(doubt) ?? null;
    const question: Question = {
      key,
      kind: doubt.kind,
      column: doubt.column,
      text: doubt.text,
      choices: doubt.choices.slice(0, MAX_CHOICES),
      input: doubt.input ?? null,
      likely: doubt.likely ?? null,
      answer,
      flag: doubt.flag ?? flagOf(key, doubt),
      once: doubt.once ?? false,
      samples: [],
      rowCount: 0,
      rows: [],
    };
    const entry = { question, outcome: outcomeOf(question), lastRow: Number.NaN };
    this.#entries.set(key, entry);
    return entry;
  }
}

function outcomeOf({ answer, text, flag }: Question): string | Fault {
  if (answer === null) return new Fault("unanswered", { question: text, flag });
  return answer === REFUSE ? new Fault("leftOut", { question: text }) : answer;
}

function addSample({ samples }: Question, row: number, cell: string): void {
  const text = cell.slice(0, 80);
  if (text !== "" && !samples.some((sample) => sample.text === text)) samples.push({ row, text });
}
