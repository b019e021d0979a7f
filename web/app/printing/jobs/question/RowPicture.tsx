import { useQuery } from "@tanstack/react-query";
import type { ReactElement, ReactNode } from "react";
import { pageToPicture } from "../../../../common/labels/index.ts";
import type { DoubtfulRow } from "../../../../common/printing/doubtful-rows.ts";
import type { Labels } from "../../../../common/printing/labels.ts";
import { Loading } from "../../../ui/Loaded.tsx";
import { LabelCanvas } from "../../preview/LabelCanvas.tsx";
import { useQuestionText } from "./text.ts";

interface RowPictureProps {
  jobKey: string;
  labels: Labels;
  of: DoubtfulRow;
  /** The answers. They wait for the picture, which would otherwise push them from under the pointer. */
  children: ReactNode;
}

/** A label to hold against the paper, under its asset's code. */
export function RowPicture({ jobKey, labels, of, children }: RowPictureProps): ReactElement {
  const t = useQuestionText();
  const { data: picture, isPending } = useQuery({
    queryKey: ["label picture", jobKey, of.row],
    queryFn: async () => pageToPicture(await labels.page(of.row)),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
  if (isPending) return <Loading />;
  return (
    <>
      <figure className="question-label">
        {of.code && <figcaption className="wrap-anywhere">{of.code}</figcaption>}
        {picture && <LabelCanvas picture={picture} name={t("picture", { code: of.code ?? "" })} />}
      </figure>
      {children}
    </>
  );
}
