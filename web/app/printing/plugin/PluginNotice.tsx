import { Button, Callout } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { openAllowPage } from "../../../common/plugin/index.ts";
import { config } from "../../core/config.ts";
import { defineText, useLanguage } from "../../core/text.ts";
import { showError } from "../../ui/feedback.tsx";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { connectThroughWindow, useDetection } from "./connection.ts";
import { useVendorDetection } from "./vendor.ts";

const useText = defineText("pluginNotice", {
  missing: { zh: "未检测到打印插件", en: "Printer plugin not detected" },
  missingHelp: {
    zh: "请在这台电脑上启动打印插件，本页会自动连上。",
    en: "Start the print plugin on this computer, and this page will find it.",
  },
  mayBeRefused: {
    zh: "如果它已在运行，则是浏览器不让本网站访问，请改用插件窗口。",
    en: "If it is running, the browser keeps this site from it: use the plugin's window.",
  },
  "too-old": { zh: "打印插件需要更新", en: "The print plugin needs an update" },
  "too-oldHelp": {
    zh: "这台电脑上的版本是 {{version}}。请退出它，下载并启动新版本。",
    en: "This computer has version {{version}}. Quit it, then download and start the new one.",
  },
  "not-allowed": { zh: "请允许本网站使用打印插件", en: "Allow this site to use the print plugin" },
  "not-allowedHelp": {
    zh: "插件只为您允许过的网站打印，只需允许一次。",
    en: "The plugin prints only for sites that you have allowed. It asks once.",
  },
  refused: { zh: "浏览器不允许本网站访问本机", en: "The browser keeps this site from the local network" },
  refusedHelp: {
    zh: "请在地址栏的网站设置中允许“本地网络访问”，或改用插件窗口（打印时保持它打开）。",
    en: "Allow “Local network access” in the site's settings, or use the plugin's window and keep it open while you print.",
  },
  vendorOld: { zh: "厂商的打印插件需要更新", en: "The vendor's print plugin needs an update" },
  vendorOldHelp: {
    zh: "当前版本 {{version}}，需要 {{requiredVersion}} 或更新的版本。",
    en: "This computer has {{version}}; {{requiredVersion}} or later is needed.",
  },
  allow: { zh: "允许本网站", en: "Allow this site" },
  bridge: { zh: "通过插件窗口连接", en: "Connect through the plugin's window" },
  download: { zh: "下载插件", en: "Download the plugin" },
});

/** Nothing unless the vendor's plugin is there and too old. */
export function VendorNotice(): ReactElement | null {
  const t = useText();
  const detection = useVendorDetection();
  if (detection?.state !== "too-old") return null;
  const { version, requiredVersion = "" } = detection.info;
  return (
    <Callout compact intent="warning" icon={null} role="status" className="plugin-notice">
      <span className="grow">
        <strong>{t("vendorOld")}</strong>
        {t("vendorOldHelp", { version, requiredVersion })}
      </span>
    </Callout>
  );
}

/** Why our plugin cannot be used, and the way out. Nothing when it can. */
export function PluginNotice({ withDownload = true }: { withDownload?: boolean }): ReactElement | null {
  const t = useText();
  const language = useLanguage();
  const detection = useDetection();
  if (!detection || detection.state === "ready") return null;
  const { state } = detection;
  const mayBeRefused = detection.state === "missing" && detection.mayBeRefused;
  return (
    <Callout
      compact
      intent={state === "not-allowed" ? "primary" : "warning"}
      icon={null}
      role="status"
      className="plugin-notice"
    >
      <span className="grow">
        <strong>{t(state)}</strong>
        {t(`${state}Help`, { version: "info" in detection ? detection.info.version : "" })}{" "}
        {mayBeRefused && t("mayBeRefused")}
      </span>
      {state === "not-allowed" && (
        <Button
          intent="primary"
          text={t("allow")}
          onClick={() => openAllowPage(config.get().pluginAddress, language)}
        />
      )}
      {(state === "refused" || mayBeRefused) && (
        <Button text={t("bridge")} onClick={() => connectThroughWindow().catch(showError)} />
      )}
      {withDownload && (state === "missing" || state === "too-old") && (
        <LinkButton to="/print/printers" text={t("download")} />
      )}
    </Callout>
  );
}
