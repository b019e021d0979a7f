/** The last verification code that a test server wrote to its terminal for this account. */
export function terminalCode(server, address) {
  return server.terminal.findLast((line) => line.includes(` for ${address},`))?.match(/\b\d{6}\b/)?.[0];
}
