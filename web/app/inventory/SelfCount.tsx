// The order's side of a count by staff: asking them, who has not answered, and reminding those.
import { Button, Callout, Dialog, DialogBody, DialogFooter, NonIdealState } from "@blueprintjs/core";
import { People } from "@blueprintjs/icons";
import { type ReactElement, useState } from "react";
import { MINUTE } from "../../common/calendar.ts";
import { MAY_MANAGE, type OrderDetails } from "../../common/inventory/orders.ts";
import { askStaffToCount, remindStaff, stopSelfCount, unansweredStaff } from "../../common/inventory/self-count.ts";
import { formatCount, formatMoment } from "../core/format.ts";
import { useAction, useCall } from "../core/queries.ts";
import { useMay } from "../core/session.ts";
import { defineText } from "../core/text.ts";
import { confirm, showSuccess } from "../ui/feedback.tsx";
import { DepartmentLink, PersonLink } from "../ui/HolderLinks.tsx";
import { ListTable } from "../ui/ListTable.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Pager, usePaging } from "../ui/Pager.tsx";
import { useCommonText } from "../ui/text.ts";

const useText = defineText("selfCount", {
  ask: { zh: "请员工自盘", en: "Ask staff to count" },
  askQuestion: {
    zh: "待盘点资产的使用人将收到消息，请他们用手机扫码确认。这样的盘点会标为“本人自盘”。",
    en: "The users of the pending assets get a message that asks them to scan those with their phones. Such counts are marked “own word”.",
  },
  told: {
    zh: "已通知 {{reached}} 人，其中 {{mailed}} 人另有邮件",
    en: "Told in “My assets”: {{reached}}. By e-mail too: {{mailed}}",
  },
  asked: { zh: "已于 {{time}} 请员工自盘。", en: "Staff were asked to count on {{time}}." },
  unanswered: { zh: "{{count}} 人尚未答复。", en: "{{count}} people have not answered." },
  unanswered_one: { zh: "1 人尚未答复。", en: "One person has not answered." },
  allAnswered: { zh: "所有人都已答复。", en: "Everyone has answered." },
  who: { zh: "查看名单", en: "See who" },
  title: { zh: "尚未答复的员工", en: "Who has not answered" },
  name: { zh: "姓名", en: "Name" },
  department: { zh: "部门", en: "Department" },
  pending: { zh: "待确认", en: "Assets to confirm" },
  noEmail: { zh: "无邮箱", en: "No e-mail" },
  remind: { zh: "提醒", en: "Remind" },
  remindOne: { zh: "提醒 {{name}}", en: "Remind {{name}}" },
  remindAll: { zh: "提醒所有人", en: "Remind them all" },
  reminded: { zh: "上次提醒：{{time}}", en: "Last reminder: {{time}}" },
  stop: { zh: "停止自盘", en: "Stop asking" },
});

export function AskStaffButton({ order: { id } }: { order: OrderDetails }): ReactElement {
  const t = useText();
  const asking = useAction(askStaffToCount);
  async function ask(): Promise<void> {
    if (!(await confirm({ message: t("askQuestion"), action: t("ask"), intent: "primary" }))) return;
    asking.mutate({ id }, { onSuccess: (sent) => showSuccess(t("told", sent)) });
  }
  return <Button icon={<People />} text={t("ask")} loading={asking.isPending} onClick={ask} />;
}

function UnansweredDialog({ order, onClose }: { order: OrderDetails; onClose: () => void }): ReactElement {
  const t = useText();
  const common = useCommonText();
  const mayManage = useMay()(MAY_MANAGE);
  const [page, setPage] = useState(1);
  const query = useCall(unansweredStaff, { id: order.id, ...usePaging(page) }, { keep: true });
  const reminding = useAction(remindStaff);
  const remindTime = order.selfCount?.remindTime;
  function remind(staffIds?: number[]): void {
    reminding.mutate({ id: order.id, staffIds }, { onSuccess: (sent) => showSuccess(t("told", sent)) });
  }
  const actions = (
    <>
      <Button text={common("close")} onClick={onClose} />
      {mayManage && Boolean(query.data?.total) && (
        <Button intent="primary" text={t("remindAll")} loading={reminding.isPending} onClick={() => remind()} />
      )}
    </>
  );
  return (
    <Dialog
      isOpen
      isCloseButtonShown={false}
      title={t("title")}
      className="order-dialog"
      style={{ width: 640 }}
      onClose={onClose}
    >
      <DialogBody>
        <Loaded query={query}>
          {({ people, total }) =>
            total === 0 ? (
              <NonIdealState title={t("allAnswered")} />
            ) : (
              <>
                <ListTable width="100%">
                  <thead>
                    <tr>
                      <th>{t("name")}</th>
                      <th>{t("department")}</th>
                      <th className="number">{t("pending")}</th>
                      {mayManage && <th>{common("actions")}</th>}
                    </tr>
                  </thead>
                  <tbody>
                    {people.map(({ staffId, name, departmentId, departmentName, pending, hasEmail }) => (
                      <tr key={staffId}>
                        <td>
                          <PersonLink id={staffId} text={name} />
                          {!hasEmail && <div className="muted">{t("noEmail")}</div>}
                        </td>
                        <td>
                          <DepartmentLink id={departmentId} text={departmentName} />
                        </td>
                        <td className="number">{formatCount(pending)}</td>
                        {mayManage && (
                          <td>
                            <Button
                              className="row-action"
                              variant="minimal"
                              intent="primary"
                              text={t("remind")}
                              aria-label={t("remindOne", { name })}
                              onClick={() => remind([staffId])}
                            />
                          </td>
                        )}
                      </tr>
                    ))}
                  </tbody>
                </ListTable>
                <Pager page={page} total={total} onPage={setPage}>
                  {remindTime && <span className="muted">{t("reminded", { time: formatMoment(remindTime) })}</span>}
                </Pager>
              </>
            )
          }
        </Loaded>
      </DialogBody>
      <DialogFooter actions={actions} />
    </Dialog>
  );
}

export function SelfCountNotice({ order, askTime }: { order: OrderDetails; askTime: string }): ReactElement {
  const t = useText();
  const mayManage = useMay()(MAY_MANAGE);
  const [isOpen, setOpen] = useState(false);
  // Less often than the order itself, since it goes through all of the pending rows.
  const count = useCall(unansweredStaff, { id: order.id, length: 0 }, { refetchInterval: MINUTE }).data?.total;
  const stopping = useAction(stopSelfCount);
  return (
    <Callout compact intent="primary" icon={null} className="row">
      <span>
        {t("asked", { time: formatMoment(askTime) })}{" "}
        {count !== undefined && (count > 0 ? t("unanswered", { count }) : t("allAnswered"))}
      </span>
      {Boolean(count) && <Button size="small" text={t("who")} onClick={() => setOpen(true)} />}
      {mayManage && (
        <Button
          size="small"
          text={t("stop")}
          loading={stopping.isPending}
          onClick={() => stopping.mutate({ id: order.id, revision: order.revision })}
        />
      )}
      {isOpen && <UnansweredDialog order={order} onClose={() => setOpen(false)} />}
    </Callout>
  );
}
