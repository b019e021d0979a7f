import { useState } from "react";
import { useNavigate } from "react-router-dom";
import { z } from "zod";
import type { Challenge } from "../../common/accounts/two-factor.ts";
import { isMyPath, MY_HOME, withToken } from "../../common/organization/personal-links.ts";
import type { Admission } from "../../common/sign-in/api.ts";
import { keepLogin } from "../accounts/enter.ts";
import { session } from "../core/session.ts";
import { stored } from "../core/stored.ts";

/** The code of the company through which this browser last signed in. */
export const lastCompany = stored("lastCompany", z.string(), "");

interface Admitting {
  /** Set while the second step is due. */
  readonly challenge: Challenge | undefined;
  admit(admission: Admission): Promise<void>;
  forget(): void;
}

/** Leads on from a company sign-in: to the second step, the back office or the employee's pages. */
export function useAdmission(company: string, wanted: string): Admitting {
  const navigate = useNavigate();
  const [challenge, setChallenge] = useState<Challenge>();
  return {
    challenge,
    forget: () => setChallenge(undefined),
    async admit({ login, challenge, linkToken }) {
      lastCompany.set(company);
      setChallenge(challenge);
      if (login) {
        keepLogin(login);
        await navigate(wanted, { replace: true });
      } else if (linkToken) {
        // A login that this browser still has is someone else's.
        session.set(null);
        await navigate(withToken(isMyPath(wanted) ? wanted : MY_HOME, linkToken), { replace: true });
      }
    },
  };
}
