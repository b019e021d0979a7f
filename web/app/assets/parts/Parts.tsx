import "./parts.css";
import { Button, Tag } from "@blueprintjs/core";
import { Plus } from "@blueprintjs/icons";
import { type ReactElement, type ReactNode, useState } from "react";
import { Link } from "react-router-dom";
import { Permission } from "../../../common/api/permissions.ts";
import { AssetStatus } from "../../../common/assets/model.ts";
import { assetParts, type Member, setWhole } from "../../../common/assets/parts.ts";
import type { Asset } from "../../../common/assets/query.ts";
import { useAction, useCall } from "../../core/queries.ts";
import { useMay } from "../../core/session.ts";
import { confirm } from "../../ui/feedback.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { Panel } from "../../ui/Panel.tsx";
import { RowAction } from "../../ui/RowAction.tsx";
import { assetPath } from "../paths.ts";
import { StatusTag } from "../StatusTag.tsx";
import { Whereabouts } from "../Whereabouts.tsx";
import { AddPartsDialog } from "./AddPartsDialog.tsx";
import { usePartText } from "./text.ts";

type Linked = Pick<Asset, "id" | "revision" | "assetCoding" | "status">;

/** `whole` is given where the two are apart. */
function LinkActions({ part, whole }: { part: Linked; whole?: Linked }): ReactNode {
  const t = usePartText();
  const link = useAction(setWhole);
  if (!useMay()([Permission.editAsset])) return null;

  async function ask(message: string, action: string, parentId: number | null): Promise<void> {
    if (await confirm({ message, action, intent: "primary" })) {
      link.mutate({ parentId, parts: [{ id: part.id, revision: part.revision }] });
    }
  }
  const names = { part: part.assetCoding, whole: whole?.assetCoding ?? "" };
  const isAtHand = part.status === AssetStatus.idle || part.status === AssetStatus.inUse;
  return (
    <span>
      {whole && isAtHand && whole.status !== AssetStatus.scrapped && (
        <RowAction
          text={t("bringBack")}
          of={part.assetCoding}
          onClick={() => ask(t("confirmBringBack", names), t("bringBack"), whole.id)}
        />
      )}
      <RowAction
        text={t("detach")}
        of={part.assetCoding}
        onClick={() => ask(t("confirmDetach", names), t("detach"), null)}
      />
    </span>
  );
}

function MemberLine({ member, children }: { member: Member; children: ReactNode }): ReactElement {
  const t = usePartText();
  const { id, assetCoding, assetName, serial, isApart } = member;
  return (
    <li className="row">
      <span className="part-name">
        <Link to={assetPath(id)}>{`${assetCoding} ${assetName}`}</Link>{" "}
        {isApart ? (
          <small className="part-whereabouts">
            <Whereabouts
              place={member.depositSite}
              department={[member.affiliatedDept, member.deptLabel]}
              person={[member.affiliatedStaff, member.StaffName]}
            />
          </small>
        ) : (
          <span className="muted">{serial}</span>
        )}
      </span>
      {isApart && (
        <span>
          <StatusTag {...member} />
          <Tag minimal intent="warning">
            {t("apart")}
          </Tag>
        </span>
      )}
      {children}
    </li>
  );
}

/** The panels of what an asset is a part of, and of its own parts. */
export function Parts({ asset }: { asset: Asset }): ReactNode {
  const t = usePartText();
  const mayEdit = useMay()([Permission.editAsset]);
  const query = useCall(assetParts, { assetId: asset.id });
  const [isAdding, setAdding] = useState(false);
  if (query.isPending) return null;
  return (
    <Loaded query={query}>
      {({ whole, parts }) => (
        <>
          {asset.parentId !== null && (
            <Panel title={t("partOf")}>
              <ul className="part-list">
                {whole ? (
                  <MemberLine member={whole}>
                    <LinkActions part={asset} whole={whole.isApart ? whole : undefined} />
                  </MemberLine>
                ) : (
                  <li className="row">
                    <span className="part-name muted">{t("hiddenWhole")}</span>
                    <LinkActions part={asset} />
                  </li>
                )}
              </ul>
            </Panel>
          )}
          {(parts.length > 0 || mayEdit) && (
            <Panel title={t("title")}>
              <div className="stack">
                {parts.length > 0 && (
                  <ul className="part-list">
                    {parts.map((part) => (
                      <MemberLine key={part.id} member={part}>
                        <LinkActions part={part} whole={part.isApart ? asset : undefined} />
                      </MemberLine>
                    ))}
                  </ul>
                )}
                {mayEdit && (
                  <div className="row">
                    <Button icon={<Plus />} text={t("addParts")} onClick={() => setAdding(true)} />
                    {parts.length === 0 && <small className="muted">{t("hint")}</small>}
                  </div>
                )}
              </div>
            </Panel>
          )}
          {isAdding && <AddPartsDialog whole={asset} onClose={() => setAdding(false)} />}
        </>
      )}
    </Loaded>
  );
}
