import { useMemo } from "react";
import { type Department, listDepartments } from "../../common/organization/departments.ts";
import { useLookup } from "../core/queries.ts";

/** The user's departments in the order of the tree, and by id. Empty while they load. */
export function useDepartments(): { list: Department[]; byId: Map<number, Department> } {
  const { data } = useLookup(listDepartments, {}, { staleTime: 10_000 });
  return useMemo(() => {
    const list = data?.departments ?? [];
    return { list, byId: new Map(list.map((department) => [department.id, department])) };
  }, [data]);
}
