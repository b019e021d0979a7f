import { expect, test } from "vitest";
import { networkOf } from "../../web/server/features/accounts/limits.ts";

test.each([
  ["192.0.2.7", "192.0.2.7"],
  ["::ffff:192.0.2.7", "192.0.2.7"],
  ["2001:db8:1:2:a:b:c:d", "2001:db8:1:2"],
  ["2001:db8::7", "2001:db8:0:0"],
  ["2001:db8::5:a:b:c:d", "2001:db8:0:5"],
  ["2001:0DB8:0:5::1", "2001:db8:0:5"],
  ["unknown", "unknown"],
])("limits count %s as %s", (address, network) => {
  expect(networkOf(address)).toBe(network);
});
