import { fieldsOf, parseAccount } from "../../web/common/accounts/account.ts";
import { sendCode } from "../../web/common/accounts/codes.ts";

/** The last verification code that a test server wrote to its terminal for this account. */
export function terminalCode(server, address) {
  return server.terminal.findLast((line) => line.includes(` for ${address},`))?.match(/\b\d{6}\b/)?.[0];
}

/** Asks for a code, and reads it from the terminal. */
export async function codeFor(server, address, purpose, client = server.nobody) {
  await client.call(sendCode, { ...fieldsOf(parseAccount(address)), purpose });
  return terminalCode(server, address);
}
