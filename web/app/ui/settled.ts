import { useEffect, useState } from "react";

const TYPING_PAUSE_MS = 200;

/** What is typed, once the typing has paused. */
export function useSettled<T>(typed: T, pauseMs = TYPING_PAUSE_MS): T {
  const [settled, setSettled] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(typed), pauseMs);
    return () => clearTimeout(timer);
  }, [typed, pauseMs]);
  return settled;
}
