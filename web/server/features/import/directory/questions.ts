import type { Question } from "../../../../common/import/api.ts";
import { Fault } from "../../../../common/import/problems.ts";

/** The answer that asks for a new department or person. */
export const NEW = 0;
const MAX_QUESTIONS = 100;

/** What is ambiguous in a file, with the user's answers so far. */
export class Questions {
  readonly #asked = new Map<string, Question>();

  constructor(private readonly choices: Record<string, number> = {}) {}

  /** One of the options' ids, or `NEW`. With no answer and no `usual` one, the row is refused. */
  ask(question: Omit<Question, "answer">, usual?: number): number | Fault {
    const key = `${question.subject}:${question.key}`;
    const chosen = this.choices[key];
    const answer = chosen === NEW || question.options.some(({ id }) => id === chosen) ? chosen : usual;
    // Those that refuse rows must not be crowded out by those that do not.
    if (this.#asked.size < (usual === undefined ? 2 : 1) * MAX_QUESTIONS) {
      this.#asked.set(key, { ...question, key, options: question.options.slice(0, 50), answer: answer ?? null });
    }
    if (answer !== undefined) return answer;
    const options = question.options.slice(0, 5).map(({ label }) => label);
    return new Fault("ambiguousName", { value: question.text, options: options.join("; ") });
  }

  list(): Question[] {
    return [...this.#asked.values()];
  }
}
