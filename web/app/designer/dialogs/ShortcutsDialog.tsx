import { Dialog, DialogBody } from "@blueprintjs/core";
import type { ReactElement } from "react";
import type { Message } from "../../../common/language.ts";
import { useLanguage } from "../../core/text.ts";
import { ACTIONS, type Action } from "../actions.ts";
import { words } from "../text.ts";
import { showKeys } from "../useShortcuts.ts";
import { useDialogText } from "./text.ts";

const ON_THE_CANVAS: readonly (readonly [what: Message, how: Message])[] = [
  [words("移动 0.5 mm", "Move by 0.5 mm"), words("← ↑ → ↓", "← ↑ → ↓")],
  [words("移动 5 mm", "Move by 5 mm"), words("Shift+方向键", "Shift+arrow")],
  [words("移动 0.125 mm", "Move by 0.125 mm"), words("Alt+方向键", "Alt+arrow")],
  [words("在末尾追加文字", "Add to the text"), words("直接输入", "Just type")],
  [words("编辑文字或字段格式", "Edit the text or wording"), words("双击，F2", "Double-click, F2")],
  [words("删除最后一个字", "Remove the last character"), words("Backspace", "Backspace")],
  [words("换行", "New line"), words("Enter", "Enter")],
  [words("四个空格", "Four spaces"), words("Tab", "Tab")],
  [words("多选", "Select several"), words("Shift+单击", "Shift+click")],
  [words("拖出副本", "Drag a copy"), words("Alt+拖动", "Alt+drag")],
  [words("保持方向或比例", "Keep direction or shape"), words("Shift+拖动", "Shift+drag")],
  [words("不吸附", "Without snapping"), words("Mod+拖动", "Mod+drag")],
  [words("缩放视图", "Zoom"), words("Mod+滚轮", "Mod+wheel")],
];

function Lines({ lines }: { lines: readonly (readonly [string, string])[] }): ReactElement {
  return (
    <dl>
      {lines.map(([what, how]) => (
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
    keys ? [[name[language], keys] as const] : [],
  );
  return (
    <Dialog isOpen title={t("shortcuts")} className="designer-shortcuts" onClose={onClose}>
      <DialogBody>
        <div>
          <h3>{t("canvas")}</h3>
          <Lines lines={ON_THE_CANVAS.map(([what, how]) => [what[language], how[language]])} />
        </div>
        <div>
          <h3>{t("keyboard")}</h3>
          <Lines lines={keyed} />
        </div>
      </DialogBody>
    </Dialog>
  );
}
