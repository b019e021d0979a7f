// The server is sent only a password's MD5, so it cannot count characters. It knows the MD5 of the weakest instead.
import { createHash } from "node:crypto";
import { accountErrors } from "../../../common/accounts/account.ts";
import { MIN_PASSWORD_LENGTH } from "../../../common/accounts/password.ts";

/** From the top of a list that is ordered by how often each has been found in leaks. */
const LEAKED = 15_000;
const LONGEST_PATTERN = 16;

/** Common in China or with this product, and not on that list. */
const LOCAL = [
  "woaini1314",
  "woaini520",
  "woaini123",
  "5201314520",
  "1314520520",
  "147258369",
  "123123123",
  "12341234",
  "12344321",
  "admin888",
  "Aa123456",
  "Admin123",
  "Admin@123",
  "Abc123456",
  "P@ssw0rd",
  "Password1",
  "tagstock",
];

const KEYBOARD = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index));
const SEQUENCES = ["01234567890", "09876543210", "abcdefghijklmnopqrstuvwxyz", "qwertyuiop", "asdfghjkl"];

/** Any one or two characters, one character repeated, and any stretch of a sequence. */
function* patterns(): Generator<string> {
  for (const first of KEYBOARD) {
    for (const second of KEYBOARD) yield first + second;
    for (let length = 1; length <= LONGEST_PATTERN; length++) yield first.repeat(length);
  }
  for (const sequence of SEQUENCES) {
    for (let start = 0; start < sequence.length; start++) {
      for (let end = start + 1; end <= sequence.length; end++) yield sequence.slice(start, end);
    }
  }
}

async function loadWeakPasswords(): Promise<Map<string, string>> {
  const { dictionary } = await import("@zxcvbn-ts/language-common");
  const all = [...dictionary["passwords-common"].slice(0, LEAKED), ...LOCAL, ...patterns()];
  return new Map(all.map((plain) => [createHash("md5").update(plain).digest("hex"), plain]));
}

let plainByMd5: Promise<Map<string, string>> | undefined;

/** `wire` is the MD5. */
export async function refuseWeakPassword(wire: string): Promise<void> {
  plainByMd5 ??= loadWeakPasswords();
  const plain = (await plainByMd5).get(wire.toLowerCase());
  if (plain === undefined) return;
  if (plain.length < MIN_PASSWORD_LENGTH) throw accountErrors.passwordShort({ length: MIN_PASSWORD_LENGTH });
  throw accountErrors.passwordCommon();
}
