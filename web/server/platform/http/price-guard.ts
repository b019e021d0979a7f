import type { Endpoint } from "../../../common/api/endpoint.ts";
import { refusingPrices, withoutPrices } from "../../../common/api/prices.ts";
import type { Scope } from "../scope/scope.ts";

/** What one caller's request and answer go through. */
export interface PriceGuard {
  readonly input: (input: unknown) => unknown;
  readonly answer: (answer: unknown) => unknown;
  /** The same for an answer that is JSON already. */
  readonly json: (json: Buffer) => Buffer;
}

const OPEN: PriceGuard = { input: (input) => input, answer: (answer) => answer, json: (json) => json };

/** Gives each caller of this endpoint their guard. One who is not known sees no prices. */
export function priceGuards({ input, output }: Endpoint): (caller: Scope | undefined) => PriceGuard {
  const answer = withoutPrices(output);
  const closed: PriceGuard = {
    input: refusingPrices(input),
    answer,
    json: (json) => Buffer.from(JSON.stringify(answer(JSON.parse(json.toString())))),
  };
  return (caller) => (caller?.seesPrices ? OPEN : closed);
}
