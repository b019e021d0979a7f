import { useQuery } from "@tanstack/react-query";
import { printableArea } from "../../../common/labels/printable.ts";
import type { PrinterProfile } from "../../../common/plugin/protocol.ts";
import type { Rendering } from "../../../common/printing/api.ts";
import { needsModel } from "../printers/printer-form.ts";
import type { LoadedTemplate } from "../template.ts";

export interface Printable extends Pick<Rendering, "printWidth" | "printArea"> {
  readonly isLoading: boolean;
}

/** Most printers' only limit is their head. A roll's margins and several across are worked out as the plugin does it. */
export function usePrintable(profile: PrinterProfile | null | undefined, size: LoadedTemplate["size"]): Printable {
  const dependsOnStock = Boolean(profile && (needsModel(profile.language) || profile.across > 1));
  const { data, isLoading } = useQuery({
    queryKey: ["printable area", profile, size],
    queryFn: () => printableArea(profile as PrinterProfile, size),
    enabled: dependsOnStock,
    staleTime: Number.POSITIVE_INFINITY,
  });
  return dependsOnStock ? { printArea: data, isLoading } : { printWidth: profile?.headWidthMm ?? undefined, isLoading };
}
