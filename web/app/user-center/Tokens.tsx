import { Button, Callout, HTMLSelect, InputGroup } from "@blueprintjs/core";
import { Plus } from "@blueprintjs/icons";
import { type ReactElement, useState } from "react";
import { Link } from "react-router-dom";
import { CHANNEL_ACCESS } from "../../common/messages/access.ts";
import {
  type ApiToken,
  createToken,
  DEFAULT_TOKEN_DAYS,
  listTokens,
  revokeToken,
  tokenErrors,
} from "../../common/tokens/api.ts";
import { messageOf } from "../core/api.ts";
import { formatMoment } from "../core/format.ts";
import { useCall } from "../core/queries.ts";
import { useMay } from "../core/session.ts";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { useForm } from "../ui/form.ts";
import { ListTable } from "../ui/ListTable.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { RowAction } from "../ui/RowAction.tsx";
import { useRemove } from "../ui/remove.ts";
import { useSave } from "../ui/save.ts";
import { TableHead } from "../ui/TableHead.tsx";
import { useCommonText } from "../ui/text.ts";
import { useUserText } from "./text.ts";

interface NewToken {
  id: number;
  token: string;
}

function TokenDialog({ onCreate, onClose }: { onCreate: (made: NewToken) => void; onClose: () => void }): ReactElement {
  const t = useUserText();
  const save = useSave();
  const form = useForm({ name: "", days: String(DEFAULT_TOKEN_DAYS) }, ({ name }) => ({
    name: name.trim() === "" && messageOf(tokenErrors.tokenNameEmpty()),
  }));
  const lifetimes = [
    ...[30, DEFAULT_TOKEN_DAYS, 365].map((days) => ({ value: days, label: t("days", { days }) })),
    { value: "unlimited", label: t("noExpiry") },
  ];
  return (
    <FormDialog
      title={t("addToken")}
      check={form.check}
      onSubmit={() => save(createToken, form.values).then(onCreate)}
      onClose={onClose}
    >
      <Field required label={t("tokenName")} help={t("tokenNameHelp")} error={form.errors.name}>
        <InputGroup autoFocus maxLength={100} {...form.bind("name")} />
      </Field>
      <Field label={t("lifetime")}>
        <HTMLSelect fill options={lifetimes} {...form.bind("days")} />
      </Field>
    </FormDialog>
  );
}

function TokenTable({ tokens }: { tokens: ApiToken[] }): ReactElement {
  const t = useUserText();
  const common = useCommonText();
  const revoke = useRemove(revokeToken);
  if (tokens.length === 0) return <div className="muted">{t("noTokens")}</div>;
  return (
    <ListTable striped className="plain-table">
      <TableHead titles={[t("tokenName"), t("owner"), t("created"), t("lastUsed"), t("expires"), common("actions")]} />
      <tbody>
        {tokens.map(({ id, name, userName, createTime, lastUseTime, expireTime }) => (
          <tr key={id}>
            <td>{name}</td>
            <td>{userName}</td>
            <td className="one-line">{formatMoment(createTime)}</td>
            <td className="one-line">{lastUseTime ? formatMoment(lastUseTime) : t("neverUsed")}</td>
            <td className="one-line">{expireTime ? formatMoment(expireTime) : t("noExpiry")}</td>
            <td className="one-line">
              <RowAction
                danger
                text={t("revoke")}
                of={name}
                onClick={() => revoke({ id }, t("revokeQuestion", { name }), t("revoke"))}
              />
            </td>
          </tr>
        ))}
      </tbody>
    </ListTable>
  );
}

export function Tokens(): ReactElement {
  const t = useUserText();
  const may = useMay();
  const query = useCall(listTokens, {});
  const [creating, setCreating] = useState(false);
  const [made, setMade] = useState<NewToken>();
  // A new token is shown only once, so a failed read must not take it away.
  const isListed = query.data?.tokens.some(({ id }) => id === made?.id) ?? true;
  return (
    <div className="panel stack">
      <div className="row">
        <span className="grow">
          {t("tokensHelp")}{" "}
          <Link className="in-text" to="/api-docs">
            {t("apiDocs")}
          </Link>{" "}
          {may(CHANNEL_ACCESS) && (
            <Link className="in-text" to="/permission/channels">
              {t("webhooks")}
            </Link>
          )}
        </span>
        <Button intent="primary" icon={<Plus />} text={t("addToken")} onClick={() => setCreating(true)} />
      </div>
      {made && isListed && (
        <Callout intent="success" icon={null} compact>
          <Field label={t("newToken")} help={t("newTokenHelp")}>
            <InputGroup readOnly autoFocus value={made.token} onFocus={({ target }) => target.select()} />
          </Field>
        </Callout>
      )}
      <Loaded query={query}>{({ tokens }) => <TokenTable tokens={tokens} />}</Loaded>
      {creating && <TokenDialog onCreate={setMade} onClose={() => setCreating(false)} />}
    </div>
  );
}
