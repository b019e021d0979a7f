import "./accounts.css";
import type { ReactElement, ReactNode } from "react";
import { Failure } from "../ui/Failure.tsx";
import type { Submission } from "../ui/form.ts";
import { SubmitButton } from "../ui/SubmitButton.tsx";
import { Switches } from "../ui/Switches.tsx";
import { useSiteName } from "../ui/site-name.ts";
import { useAccountText } from "./text.ts";

interface EntranceProps {
  title: string;
  /** Left out on a page that has no form to send. */
  submission?: Submission;
  submitText?: string;
  links: ReactNode;
  children: ReactNode;
}

/** The frame of the pages that come before the login. */
export function Entrance({ title, submission, submitText = title, links, children }: EntranceProps): ReactElement {
  const t = useAccountText();
  return (
    <div className="entrance">
      <div className="entrance-switches">
        <Switches />
      </div>
      <div className="entrance-brand">
        <img src="/icon.svg" alt="" width={40} height={40} />
        <div>
          <strong>{useSiteName()}</strong>
          <div className="muted">{t("tagline")}</div>
        </div>
      </div>
      <form className="panel stack" noValidate onSubmit={submission?.onSubmit}>
        <h1 className="page-title">{title}</h1>
        {children}
        <Failure message={submission?.failure ?? ""} />
        {submission && <SubmitButton size="large" text={submitText} pending={submission.pending} />}
        <div className="entrance-links">{links}</div>
      </form>
    </div>
  );
}
