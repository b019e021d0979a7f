import { type ChangeEvent, type SyntheticEvent, useState } from "react";
import { messageOf } from "../core/api.ts";

type Problems<V> = Partial<Record<keyof V, string | false>>;
type TextKey<V> = { [K in keyof V]: V[K] extends string ? K : never }[keyof V];

export interface Form<V> {
  readonly values: V;
  /** Empty until the first `check`. */
  readonly errors: Problems<V>;
  set(change: Partial<V>): void;
  /** The props of a text input. */
  bind(key: TextKey<V>): { value: string; onChange(event: ChangeEvent<{ value: string }>): void };
  /** Shows the problems, and answers whether there are none. */
  check(): boolean;
}

export function useForm<V extends object>(initial: V, validate: (values: V) => Problems<V> = () => ({})): Form<V> {
  const [values, setValues] = useState(initial);
  const [checked, setChecked] = useState(false);
  const problems = validate(values);
  const set = (change: Partial<V>): void => setValues((current) => ({ ...current, ...change }));
  return {
    values,
    errors: checked ? problems : {},
    set,
    bind: (key) => ({
      value: values[key] as string,
      onChange: (event) => set({ [key]: event.target.value } as Partial<V>),
    }),
    check() {
      setChecked(true);
      return !Object.values(problems).some(Boolean);
    },
  };
}

export interface Submission {
  readonly pending: boolean;
  /** Why the last try failed. */
  readonly failure: string;
  onSubmit(event: SyntheticEvent<HTMLFormElement>): void;
}

/** Runs `work` for a form that passes `check`, once at a time. */
export function useSubmission(work: () => Promise<unknown>, check: () => boolean = () => true): Submission {
  const [pending, setPending] = useState(false);
  const [failure, setFailure] = useState("");
  return {
    pending,
    failure,
    onSubmit(event) {
      event.preventDefault();
      // A dialog's form may lie inside another in React's tree.
      event.stopPropagation();
      if (pending) return;
      setFailure("");
      const form = event.currentTarget;
      if (!check()) {
        requestAnimationFrame(() => form.querySelector<HTMLElement>("[aria-invalid=true]")?.focus());
        return;
      }
      // A date field holds text that is no date, and so has not passed it on.
      const unread = [...form.querySelectorAll("input")].find(({ validity }) => validity.customError);
      if (unread?.reportValidity() === false) return;
      setPending(true);
      work()
        .catch((error: unknown) => setFailure(messageOf(error)))
        .finally(() => setPending(false));
    },
  };
}

/** For `validate`: the refusal of a rule that the server applies too. */
export function problemOf(rule: () => unknown): string | false {
  try {
    rule();
    return false;
  } catch (error) {
    return messageOf(error);
  }
}
