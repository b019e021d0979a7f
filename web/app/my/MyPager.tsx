import type { ReactNode } from "react";
import { Pager, usePaging } from "../ui/Pager.tsx";

/** Most people's lists fit one page, and then there is no pager. */
export function MyPager({ page = 1, total, onPage }: Parameters<typeof Pager>[0]): ReactNode {
  const { length } = usePaging();
  return (total > length || page > 1) && <Pager page={page} total={total} onPage={onPage} />;
}
