// Ranges are checked as a pure function. Nothing here looks a name up or connects.
import { expect, test } from "vitest";
import { dingTalkSign, feishuSign, robotText } from "../../web/server/features/messages/robots.ts";
import { webhookSignature } from "../../web/server/features/messages/webhooks.ts";
import { isAllowed } from "../../web/server/platform/messages/address-guard.ts";
import { readSettings } from "../../web/server/platform/settings/index.ts";

const INTERNAL = `
  0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 100.127.255.255 127.0.0.1 127.9.9.9 169.254.0.1 172.16.0.1 172.31.255.255 192.0.0.1
  192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 168.63.129.16
  :: ::1 fe80::1 fe80::1%eth0 fec0::1 fc00::1 fd12::1 ff02::1 ::ffff:127.0.0.1 ::ffff:a00:1 ::a00:1 ::ffff:0:a00:1
  64:ff9b::a00:1 64:ff9b:1::a00:1 2002:a00:1:: 2001:0:a00:1::`;
const PUBLIC = "11.0.0.1 100.128.0.1 172.15.255.255 172.32.0.1 ::ffff:11.0.0.1 2400:1::1";
const listOf = (text) => text.trim().split(/\s+/);

test("only public addresses pass, and none of this machine's own networks", () => {
  expect(listOf(INTERNAL).filter((ip) => isAllowed(ip, [], []))).toEqual([]);
  expect(listOf(PUBLIC).filter((ip) => !isAllowed(ip, [], []))).toEqual([]);
  const own = ["11.0.0.9/24", "2400:1::9/64"];
  expect(listOf(PUBLIC).filter((ip) => !isAllowed(ip, [], own))).toEqual(["11.0.0.1", "::ffff:11.0.0.1", "2400:1::1"]);
});

test("the operator allows addresses and ranges, and no more", () => {
  const { allowInternal } = readSettings({ allowInternal: "10.0.0.0/8, 192.168.1.1,FD12::/16,::1, Mail.Corp" }, {});
  expect(listOf(INTERNAL).filter((ip) => isAllowed(ip, allowInternal, []))).toEqual(
    listOf("10.0.0.1 192.168.1.1 ::1 fd12::1 ::ffff:a00:1"),
  );
  expect(readSettings({}, {}).allowInternal).toEqual([]);
  for (const wrong of ["10.0.0.0/33", "10/8", "http://mail.corp", "mail.corp:25", "*"]) {
    expect(() => readSettings({ allowInternal: wrong }, {}), wrong).toThrow("--allow-internal");
  }
});

test("signatures match the published examples", () => {
  expect(dingTalkSign("SECexample", 1700000000000)).toBe("uroalHrWHORz59talE1o26b8HuX2kOp8WlAN91F9Pj0=");
  expect(feishuSign("example", 1700000000)).toBe("IDYtqgwsyU5irwQ/8nvd4ncBjc/KPCpVGkxbLfWDsyg=");
  // Of the Standard Webhooks libraries.
  const example = ["whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", "msg_p5jXN8AQM9LWM0D4loKWxJek", 1614265330];
  expect(webhookSignature(...example, '{"test": 2432232314}')).toBe("v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=");
});

test("a robot's text fits, keeps its link, and calls nobody", () => {
  const lines = [{ text: { zh: `<at user_id="all">${"𠀀".repeat(900)}`, en: "" } }];
  const text = robotText({ title: { zh: "报修", en: "" }, lines, link: "/x" }, "zh", "青禾", "https://example.com");
  expect(text).toMatch(/^【青禾】报修\n- ＜at user_id="all">𠀀+…\nhttps:\/\/example\.com\/x$/u);
  expect(Buffer.byteLength(text)).toBeGreaterThan(1990);
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(2000);
});
