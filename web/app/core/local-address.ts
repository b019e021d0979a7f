/** Finds, in any text, an address that only this computer can open. */
export const LOCAL_ADDRESS =
  /https?:\/\/(?:(?:[\w-]+\.)*localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\])(?::\d+)?(?![\w.-])/i;
