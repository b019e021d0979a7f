import { Button, Dialog, DialogBody, DialogFooter, HTMLTable } from "@blueprintjs/core";
import { Trash, Upload } from "@blueprintjs/icons";
import { useMutation } from "@tanstack/react-query";
import type { ReactElement } from "react";
import {
  type CompanyFont,
  fontErrors,
  listFonts,
  removeFont,
  styleName,
  uploadFontFile,
} from "../../common/fonts/api.ts";
import { LIMITS, MEGABYTE } from "../../common/limits.ts";
import { pickFile } from "../core/files.ts";
import { formatMegabytes } from "../core/format.ts";
import { refreshAll, useAction, useCall } from "../core/queries.ts";
import { defineText, useLanguage } from "../core/text.ts";
import { upload } from "../core/upload.ts";
import { confirm, showError, showSuccess } from "../ui/feedback.tsx";
import { Loaded } from "../ui/Loaded.tsx";

const useText = defineText("fonts", {
  title: { zh: "公司字体", en: "Company fonts" },
  help: {
    zh: "上传的字体全公司都能使用，在每台电脑上打印的效果相同。支持 .ttf、.otf 和 .ttc，最大 {{limit}} MB。请确认您有权使用该字体。",
    en: "Everyone in the company can use these, and they print the same from every computer. Upload a .ttf, .otf or .ttc of up to {{limit}} MB that your licence covers.",
  },
  none: { zh: "还没有上传字体。", en: "No font has been uploaded yet." },
  upload: { zh: "上传字体…", en: "Upload a font…" },
  added: { zh: "已添加字体“{{family}}”", en: "Added the font “{{family}}”" },
  remove: { zh: "删除 {{family}}", en: "Remove {{family}}" },
  removeStyleQuestion: {
    zh: "使用“{{family}}”（{{style}}）的模板将改用该字体最接近的样式。要删除这个样式吗？",
    en: "Templates that use “{{family}}” ({{style}}) will print in the nearest of its other styles. Remove this one?",
  },
  removeQuestion: {
    zh: "使用“{{family}}”的模板将改用黑体打印。要删除这个字体吗？",
    en: "Templates that use “{{family}}” will print in the sans face. Remove the font?",
  },
});

export function FontsDialog({ onClose }: { onClose: () => void }): ReactElement {
  const t = useText();
  const language = useLanguage();
  const fonts = useCall(listFonts, {});
  const add = useMutation({
    mutationFn: (file: File) => upload(uploadFontFile, file).finally(refreshAll),
    onSuccess: ({ family }) => showSuccess(t("added", { family })),
    onError: showError,
  });
  const remove = useAction(removeFont);

  async function choose(): Promise<void> {
    const file = await pickFile(".ttf,.otf,.ttc");
    if (!file) return;
    if (file.size > LIMITS.fontBytes) return showError(fontErrors.fontTooLarge());
    add.mutate(file);
  }

  async function ask(font: CompanyFont): Promise<void> {
    const { hash, family } = font;
    const hasOtherStyles = fonts.data?.some((other) => other.family === family && other.hash !== hash);
    const message = t(hasOtherStyles ? "removeStyleQuestion" : "removeQuestion", {
      family,
      style: styleName(font)[language],
    });
    if (await confirm({ message })) remove.mutate({ hash });
  }

  const table = (list: CompanyFont[]): ReactElement => (
    <HTMLTable compact width="100%">
      <tbody>
        {list.map((font) => (
          <tr key={font.hash}>
            <th scope="row">{font.family}</th>
            <td>{styleName(font)[language]}</td>
            <td className="number">{formatMegabytes(font.size)}</td>
            <td className="number">
              <Button
                variant="minimal"
                size="small"
                icon={<Trash />}
                aria-label={t("remove", { family: font.family })}
                onClick={() => void ask(font)}
              />
            </td>
          </tr>
        ))}
      </tbody>
    </HTMLTable>
  );
  return (
    <Dialog isOpen title={t("title")} onClose={onClose}>
      <DialogBody>
        <p className="muted">{t("help", { limit: LIMITS.fontBytes / MEGABYTE })}</p>
        <Loaded query={fonts}>{(list) => (list.length > 0 ? table(list) : <p>{t("none")}</p>)}</Loaded>
      </DialogBody>
      <DialogFooter
        actions={
          <Button
            intent="primary"
            icon={<Upload />}
            text={t("upload")}
            loading={add.isPending}
            onClick={() => void choose()}
          />
        }
      />
    </Dialog>
  );
}
