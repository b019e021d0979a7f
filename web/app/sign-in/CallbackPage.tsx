import { type ReactElement, useEffect, useRef, useState } from "react";
import { Link, useLocation, useNavigate, useParams } from "react-router-dom";
import { finishOidc } from "../../common/sign-in/api.ts";
import { signInPath } from "../../common/sign-in/providers.ts";
import { Entrance } from "../accounts/Entrance.tsx";
import { SecondStep } from "../accounts/SecondStep.tsx";
import { call, messageOf } from "../core/api.ts";
import { Failure } from "../ui/Failure.tsx";
import { Loading } from "../ui/Loaded.tsx";
import { useAdmission } from "./admission.ts";
import { readBegun } from "./begun.ts";
import { useEntranceText } from "./entrance-text.ts";

/** Where the provider sends the browser back to. */
export default function CallbackPage(): ReactElement {
  const t = useEntranceText();
  const navigate = useNavigate();
  const { company = "" } = useParams();
  const { search } = useLocation();
  const [begun] = useState(readBegun);
  const wanted = begun?.wanted ?? "/";
  const { challenge, admit } = useAdmission(company, wanted);
  const [failure, setFailure] = useState("");
  // The provider's code is good for one try.
  const isSent = useRef(false);
  useEffect(() => {
    if (!begun || isSent.current) return;
    isSent.current = true;
    call(finishOidc, { company, ticket: begun.ticket, query: search })
      .then(admit)
      .catch((error: unknown) => setFailure(messageOf(error)));
  });

  const start = `${signInPath(company)}?${new URLSearchParams({ redirect: wanted })}`;
  if (challenge) return <SecondStep challenge={challenge} wanted={wanted} onBack={() => void navigate(start)} />;
  if (begun && !failure) return <Loading />;
  return (
    <Entrance title={t("title")} links={<Link to={start}>{t("tryAgain")}</Link>}>
      <Failure message={failure || t("notBegunHere")} />
    </Entrance>
  );
}
