/** Types a code and Enter as a scanner gun does. The key presses carry their own times, so a busy machine changes nothing. */
export async function shoot(page, code) {
  const devtools = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  const enter = { key: "Enter", code: "Enter", text: "\r", windowsVirtualKeyCode: 13 };
  const keys = [...[...code].map((key) => ({ key, text: key })), enter];
  const events = keys.flatMap((key, index) =>
    ["keyDown", "keyUp"].map((type) => ({ type, timestamp: start + index * 0.005, ...key })),
  );
  await Promise.all(events.map((event) => devtools.send("Input.dispatchKeyEvent", event)));
}
