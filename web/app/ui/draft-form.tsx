// A form whose values are kept as a draft. `WithDraft` reads the draft, and the form inside it calls `useDraftForm`.
import { Button, Callout } from "@blueprintjs/core";
import { Fragment, type ReactNode, useEffect, useRef, useState } from "react";
import { z } from "zod";
import { type Draft, type DraftKind, Drafts } from "../core/drafts.ts";
import { formatMoment } from "../core/format.ts";
import { newRequestKey } from "../core/request-keys.ts";
import { useSession } from "../core/session.ts";
import { type Form, type Problems, useFormOf } from "./form.ts";
import { Loading } from "./Loaded.tsx";
import { useCommonText } from "./text.ts";

interface Edited<V> {
  /** What the form held before the first change. An edit's revision is among the values, so it stays the one seen. */
  readonly start: V;
  readonly values: V;
}

/** A new field needs a default in `values`, or the drafts that users have no longer open. */
export function formDraftKind<V>(name: string, version: number, values: z.ZodType<V>): DraftKind<Edited<V>> {
  return { name, version, schema: z.object({ start: values, values }) as z.ZodType<Edited<V>> };
}

export interface OpenDraft<V> {
  readonly drafts: Drafts<Edited<V>>;
  readonly record: string;
  readonly requestKey: string;
  readonly restored?: Draft<Edited<V>>;
  /** Makes the form anew, with a new request key. */
  readonly renew: () => void;
}

interface WithDraftProps<V> {
  kind: DraftKind<Edited<V>>;
  /** Such as an id, or "new". */
  record: string;
  /** Shown for the moment that it takes to read the draft. */
  fallback?: ReactNode;
  children: (draft: OpenDraft<V>) => ReactNode;
}

function WithDraftOfRecord<V>({ kind, record, fallback = <Loading />, children }: WithDraftProps<V>): ReactNode {
  const userId = useSession().LoginID;
  const [drafts] = useState(() => new Drafts(kind, userId));
  const [opened, setOpened] = useState<Pick<OpenDraft<V>, "requestKey" | "restored">>();
  useEffect(() => {
    if (opened) return;
    void drafts.resume(record).then((restored) => {
      setOpened({ restored, requestKey: restored?.requestKey ?? newRequestKey() });
    });
  }, [drafts, record, opened]);
  if (!opened) return fallback;
  const renew = (): void => setOpened({ requestKey: newRequestKey() });
  return <Fragment key={opened.requestKey}>{children({ ...opened, drafts, record, renew })}</Fragment>;
}

export function WithDraft<V>(props: WithDraftProps<V>): ReactNode {
  return <WithDraftOfRecord key={props.record} {...props} />;
}

export interface DraftForm<V> extends Form<V> {
  readonly start: V;
  /** Send it with every try to save. */
  readonly requestKey: string;
  /** When the draft that came back was last changed. */
  readonly restoredAt?: number;
  /** `set`, for a change that comes later, such as after a call. */
  update(change: (values: V) => Partial<V>): void;
  /** Ends the draft and leaves the form as it looks: for one that is about to close. */
  end(): void;
  /** Ends the draft and shows a fresh form. */
  restart(): void;
}

interface DraftFormOptions<V> {
  /** The blank form, or the record as the server has it. The form follows it until the user changes something. */
  fresh: V;
  title: (values: V) => string;
  validate: (values: V, start: V) => Problems<V>;
  /** The field that each of the server's refusals is about. */
  refusals?: Record<string, keyof V>;
}

export const isSameValue = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export function useDraftForm<V extends object>(draft: OpenDraft<V>, options: DraftFormOptions<V>): DraftForm<V> {
  const { drafts, record, requestKey, restored } = draft;
  const [fresh, setFresh] = useState(options.fresh);
  if (!isSameValue(fresh, options.fresh)) setFresh(options.fresh);
  const [edited, setEdited] = useState(restored?.value);
  const untouched = { start: fresh, values: fresh };
  const { start, values } = edited ?? untouched;
  // Several changes may come before the next render.
  const latest = useRef(edited);
  const hasEnded = useRef(false);

  function update(change: (values: V) => Partial<V>): void {
    if (hasEnded.current) return;
    const before = latest.current ?? untouched;
    const value = { start: before.start, values: { ...before.values, ...change(before.values) } };
    latest.current = value;
    setEdited(value);
    if (isSameValue(value.values, value.start)) void drafts.discard(record);
    else void drafts.keep(record, { title: options.title(value.values), requestKey, value });
  }

  function end(): void {
    hasEnded.current = true;
    void drafts.discard(record);
  }

  function restart(): void {
    end();
    draft.renew();
  }

  const set = (change: Partial<V>): void => update(() => change);
  const form = useFormOf(values, set, (each) => options.validate(each, start), options.refusals ?? {});
  return { ...form, start, requestKey, restoredAt: restored?.changedAt, update, end, restart };
}

/** Says that a draft has come back, and offers to discard it. */
export function DraftNotice({ form }: { form: Pick<DraftForm<object>, "restoredAt" | "restart"> }): ReactNode {
  const t = useCommonText();
  if (form.restoredAt === undefined) return null;
  return (
    <Callout compact intent="primary" icon={null} className="row draft-notice" role="status">
      <span className="grow">{t("draftRestored", { time: formatMoment(form.restoredAt) })}</span>
      <Button size="small" text={t("discardDraft")} onClick={form.restart} />
    </Callout>
  );
}
