import { Dialog, DialogBody } from "@blueprintjs/core";
import type { ReactElement } from "react";
import type { Message } from "../../../common/language.ts";
import { useLanguage } from "../../core/text.ts";
import { ACTIONS, type Action } from "../actions.ts";
import { showKeys } from "../useShortcuts.ts";
import { useDialogText } from "./text.ts";

interface Shortcut<Text> {
  readonly what: Text;
  readonly how: Text;
}

const ON_THE_CANVAS: readonly Shortcut<Message>[] = [
  { what: { zh: "移动 0.5 mm", en: "Move by 0.5 mm" }, how: { zh: "← ↑ → ↓", en: "← ↑ → ↓" } },
  { what: { zh: "移动 5 mm", en: "Move by 5 mm" }, how: { zh: "Shift+方向键", en: "Shift+arrow" } },
  { what: { zh: "移动 0.125 mm", en: "Move by 0.125 mm" }, how: { zh: "Alt+方向键", en: "Alt+arrow" } },
  { what: { zh: "在末尾追加文字", en: "Add to the text" }, how: { zh: "直接输入", en: "Just type" } },
  {
    what: { zh: "编辑文字或字段格式", en: "Edit the text or wording" },
    how: { zh: "双击，F2", en: "Double-click, F2" },
  },
  { what: { zh: "删除最后一个字", en: "Remove the last character" }, how: { zh: "Backspace", en: "Backspace" } },
  { what: { zh: "换行", en: "New line" }, how: { zh: "Enter", en: "Enter" } },
  { what: { zh: "四个空格", en: "Four spaces" }, how: { zh: "Tab", en: "Tab" } },
  { what: { zh: "多选", en: "Select several" }, how: { zh: "Shift+单击", en: "Shift+click" } },
  { what: { zh: "拖出副本", en: "Drag a copy" }, how: { zh: "Alt+拖动", en: "Alt+drag" } },
  { what: { zh: "保持方向或比例", en: "Keep direction or shape" }, how: { zh: "Shift+拖动", en: "Shift+drag" } },
  { what: { zh: "不吸附", en: "Without snapping" }, how: { zh: "Mod+拖动", en: "Mod+drag" } },
  { what: { zh: "缩放视图", en: "Zoom" }, how: { zh: "Mod+滚轮", en: "Mod+wheel" } },
];

function Lines({ lines }: { lines: readonly Shortcut<string>[] }): ReactElement {
  return (
    <dl>
      {lines.map(({ what, how }) => (
        <div key={what}>
          <dt>{what}</dt>
          <dd>
            <kbd>{showKeys(how)}</kbd>
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function ShortcutsDialog({ onClose }: { onClose: () => void }): ReactElement {
  const t = useDialogText();
  const language = useLanguage();
  const keyed = Object.values<Action>(ACTIONS).flatMap(({ name, keys }) =>
    keys ? [{ what: name[language], how: keys }] : [],
  );
  return (
    <Dialog isOpen title={t("shortcuts")} className="designer-shortcuts" onClose={onClose}>
      <DialogBody>
        <div>
          <h3>{t("canvas")}</h3>
          <Lines lines={ON_THE_CANVAS.map(({ what, how }) => ({ what: what[language], how: how[language] }))} />
        </div>
        <div>
          <h3>{t("keyboard")}</h3>
          <Lines lines={keyed} />
        </div>
      </DialogBody>
    </Dialog>
  );
}
